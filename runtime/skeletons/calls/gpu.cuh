// The fuser queues the calls, in the kernels that the build compiled for them where those fit.
#pragma once

#include <memory>

#include "gpu/launch.cuh"
#include "skeletons/calls/job.hpp"

namespace pixmill {

// The build prints it, with fusion/printer.hpp.
std::span<const fusion::BuiltKernel> built_kernels();

inline void enqueue(const Calls& job, cudaStream_t stream) {
  if (fusion::queue_without_memory(job.make, built_kernels(), stream)) return;
  const auto release = [stream](void* memory) { cudaFreeAsync(memory, stream); };
  const std::unique_ptr<void, decltype(release)> memory(
      gpu::allocate_async(greater<std::size_t>(job.workspace_bytes, 1), stream), release);
  if (job.needs_zeros)
    gpu::check(cudaMemsetAsync(memory.get(), 0, job.workspace_bytes, stream), "clearing images");
  fusion::queue_calls(job.make, memory.get(), built_kernels(), stream);
}

}  // namespace pixmill

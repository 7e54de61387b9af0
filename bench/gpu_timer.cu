#include "gpu_timer.hpp"

#include <algorithm>
#include <array>

namespace bench {
namespace {

// About 25 microseconds, which is longer than a host takes to queue a call.
constexpr long long cycles_per_call = 50'000;

__global__ void stay_busy(long long cycles) {
  for (const long long start = clock64(); clock64() - start < cycles;) {
  }
}

// Of the copy's blocks, on an H100.
[[maybe_unused]] constexpr unsigned first_wave = 132 * 8;

__global__ void copy(const uint4* from, uint4* to, std::size_t count) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
#if __CUDA_ARCH__ >= 900
  // The same head start as pixmill's kernels have.
  if (blockIdx.x < first_wave && i < count)
    asm volatile("prefetch.global.L2 [%0];" ::"l"(from + i));
  asm volatile("griddepcontrol.wait;\n griddepcontrol.launch_dependents;" ::: "memory");
#endif
  if (i < count) to[i] = from[i];
}

}  // namespace

double time_on_gpu(cudaStream_t stream, int calls, const std::function<void()>& queue) {
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  stay_busy<<<1, 1, 0, stream>>>((calls + 4) * cycles_per_call);
  cudaEventRecord(start, stream);
  queue();
  cudaEventRecord(stop, stream);
  cudaEventSynchronize(stop);
  float milliseconds = NAN;
  cudaEventElapsedTime(&milliseconds, start, stop);
  cudaEventDestroy(start);
  cudaEventDestroy(stop);
  return 1000.0 * milliseconds;
}

void copy_on_gpu(const void* from, void* to, std::size_t bytes, cudaStream_t stream) {
  const std::size_t count = bytes / sizeof(uint4);
  static const bool waits = [] {
    cudaFuncAttributes loaded{};
    return cudaFuncGetAttributes(&loaded, copy) == cudaSuccess && loaded.ptxVersion >= 90;
  }();
  cudaLaunchAttribute early{};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = waits;
  const cudaLaunchConfig_t config{dim3(count / 256 + 1), dim3(256), 0, stream, &early, 1};
  cudaLaunchKernelEx(&config, copy, static_cast<const uint4*>(from), static_cast<uint4*>(to),
                     count);
}

double time_in_graph(cudaStream_t stream, const std::function<void()>& queue) {
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t runnable = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
  queue();
  if (cudaStreamEndCapture(stream, &graph) != cudaSuccess ||
      cudaGraphInstantiate(&runnable, graph) != cudaSuccess) {
    cudaGetLastError();
    return NAN;
  }
  std::array<double, 5> times{};
  for (double& time : times)
    time = time_on_gpu(stream, 4, [&] { cudaGraphLaunch(runnable, stream); });
  cudaGraphExecDestroy(runnable);
  cudaGraphDestroy(graph);
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

}  // namespace bench

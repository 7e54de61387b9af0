// Fused kernels by their source: built in, or compiled once and then found in memory or on the
// disk.
#pragma once

#include <memory>
#include <string>

#include "core/pipeline_calls.hpp"

namespace pixmill::fusion {

struct Source;

// Where a kernel runs. Without a device it is only compiled, into the cache.
struct Target {
  int device;
  int architecture;
  int multiprocessors;
  std::span<const BuiltKernel> built{};

  bool has_device() const { return device >= 0; }
  int id() const { return has_device() ? device : -architecture; }
};

// With PIXMILL_FUSE_FOR, a scope on the CPU is also planned and compiled as if on that GPU.
int architecture_to_compile_for();
Target target_of(cudaStream_t stream);

struct Kernel {
  std::string obstacle;  // Empty if it can run.
  const void* fused = nullptr;
  const void* finish_measures = nullptr;
  int resident_warps = 0;
  // For the stream. A pipeline's may have been built for an older GPU than it runs on.
  bool waits = false;
};

// Other threads' kernels do not wait for this one's compiler. It lasts as long as the process.
const Kernel& kernel_for(const Source& source, const Target& target);

}  // namespace pixmill::fusion

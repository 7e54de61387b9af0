// Fused kernels by their source: compiled once, and then found in memory or on the disk.
#pragma once

#include <memory>
#include <string>

namespace pixmill::fusion {

struct Source;

// Where a kernel runs. Without a device it is only compiled, into the cache.
struct Target {
  int device;
  int architecture;
  int multiprocessors;

  bool has_device() const { return device >= 0; }
  int id() const { return has_device() ? device : -architecture; }
};

struct Kernel {
  std::string obstacle;  // Empty if it can run.
  const void* fused = nullptr;
  const void* finish_measures = nullptr;
  int resident_warps = 0;
};

// Other threads' kernels do not wait for this one's compiler. It lasts as long as the process.
const Kernel& kernel_for(const Source& source, const Target& target);

}  // namespace pixmill::fusion

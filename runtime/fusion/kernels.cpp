#include "fusion/kernels.hpp"

#include <cstdlib>
#include <map>
#include <mutex>

#include "core/gpu.hpp"
#include "core/stream.hpp"
#include "fusion/compiler.hpp"
#include "fusion/disk_cache.hpp"
#include "fusion/headers.hpp"
#include "fusion/source.hpp"
#include "fusion/tiling.hpp"
#include "version.h"

namespace pixmill::fusion {
namespace {

bool load(const Source& source, const std::string& code, const Target& target, Kernel& kernel) {
  if (!target.has_device()) return true;
  // The driver may keep using the bytes, for a context that has not run them yet.
  const gpu::Module module((new std::string(code))->data());
  kernel.fused = module.kernel("fused");
  // compute-sanitizer would report a look-up that fails.
  if (source.has_measures) kernel.finish_measures = module.kernel("finish_measures");
  if (kernel.fused == nullptr) return false;
  kernel.resident_warps = block_warps * gpu::resident_blocks(kernel.fused, block_threads);
  kernel.waits = target.architecture >= 90;
  return kernel.resident_warps > 0;
}

Kernel make(const Source& source, const Target& target) {
  for (const auto& [body, fused, finish_measures] : target.built) {
    if (source.body != body) continue;
    const int warps = block_warps * gpu::resident_blocks(fused, block_threads);
    return {"", fused, finish_measures, warps, gpu::kernels_wait()};
  }
  const std::string key = "// pixmill " PIXMILL_VERSION " " + std::string(embedded_digest) +
                          " sm_" + std::to_string(target.architecture) + "\n" + source.text() +
                          '\0';
  Kernel kernel;
  if (const auto kept = disk_cache::find(key); kept && load(source, *kept, target, kernel))
    return kernel;
  try {
    const std::string code = compile(source.text(), target.architecture);
    if (!load(source, code, target, kernel))
      throw Unavailable("the driver did not load NVRTC's code");
    disk_cache::keep(key, code);
  } catch (const Unavailable& failure) {
    kernel.obstacle = failure.what();
  }
  return kernel;
}

}  // namespace

int architecture_to_compile_for() {
  const char* given = std::getenv("PIXMILL_FUSE_FOR");
  return given != nullptr ? static_cast<int>(std::strtol(given, nullptr, 10)) : 0;
}

Target target_of(cudaStream_t stream) {
  if (is_host(stream)) return {-1, architecture_to_compile_for(), 0};
  const gpu::Device& device = gpu::current();
  return {device.id, 10 * device.major + device.minor, device.multiprocessors};
}

const Kernel& kernel_for(const Source& source, const Target& target) {
  struct Slot {
    std::once_flag made;
    Kernel kernel;
  };
  // Never destroyed: a graph that holds a kernel may run until the process ends.
  static auto* slots = new std::map<std::pair<int, std::string>, Slot>;
  static std::mutex mutex;
  std::unique_lock lock(mutex);
  Slot& slot = (*slots)[{target.id(), source.text()}];
  lock.unlock();
  std::call_once(slot.made, [&] { slot.kernel = make(source, target); });
  return slot.kernel;
}

}  // namespace pixmill::fusion

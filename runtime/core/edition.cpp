#include "core/edition.hpp"

#include <atomic>
#include <cstdio>

#include "core/edition.h"
#include "core/gpu.hpp"
#include "core/status.hpp"
#include "core/stream.hpp"
#include "version.h"

namespace pixmill {
namespace {

constexpr Edition editions[] = {
#include "editions.inc"
};

thread_local int edition_index = 0;

const char* device_name(cudaStream_t stream) noexcept {
  if (is_host(stream)) return "the CPU";
  try {
    return gpu::current().name.data();
  } catch (...) {
    return "no GPU";
  }
}

}  // namespace

const Edition& current_edition() { return editions[edition_index]; }

unsigned current_edition_bit() { return 1U << edition_index; }

void announce(cudaStream_t stream) noexcept {
  static std::atomic<unsigned> announced;
  if (!is_logging()) return;
  if ((announced.fetch_or(current_edition_bit()) & current_edition_bit()) != 0) return;
  const auto& [name, version] = current_edition();
  std::fprintf(stderr, "pixmill %s: %s, as NPP %d.%d.%d, on %s\n", PIXMILL_VERSION, name,
               version.major, version.minor, version.build, device_name(stream));
}

}  // namespace pixmill

void pixmill_set_edition(int index) { pixmill::edition_index = index; }

NppStreamContext pixmill_default_context() { return pixmill::default_context(); }

NppStatus pixmill_narrow_size(const char* function, NppStatus status, size_t size, int* answer) {
  if (status < NPP_SUCCESS) return status;
  try {
    if (size > NPP_MAX_32S) {
      pixmill::fail(NPP_SIZE_ERROR, "the answer of %zu bytes does not fit an int", size);
    }
  } catch (...) {
    return pixmill::report_failure(function);
  }
  *answer = static_cast<int>(size);
  return status;
}

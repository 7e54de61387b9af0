#include "core/stream.hpp"

#include <atomic>

namespace pixmill {
namespace {

std::atomic<cudaStream_t> the_default_stream;

}  // namespace

cudaStream_t default_stream() { return the_default_stream; }

void set_default_stream(cudaStream_t stream) { the_default_stream = stream; }

NppStreamContext default_context() {
  NppStreamContext context{};
  context.hStream = default_stream();
  return context;
}

}  // namespace pixmill

// Asks for the calling thread's next call to run over many frames.
#pragma once

#include "core/operands.hpp"

namespace pixmill {

void request_batch(Value<int> count, Optional<Pointer<const PixmillStride>> strides,
                   Value<int> listed);

}  // namespace pixmill

// Fusion scopes, as a program opens and ends them.
#pragma once

#include "core/operands.hpp"

namespace pixmill::fusion {

void begin_scope(Value<cudaStream_t> stream);
void discard_image(Value<cudaStream_t> stream, Pointer<const void> image);
void discard_range(Value<cudaStream_t> stream, Pointer<const void> first, Value<std::size_t> bytes);
void end_scope(Value<cudaStream_t> stream);
// Of the scope that this thread ended last.
const char* explain_scope();

}  // namespace pixmill::fusion

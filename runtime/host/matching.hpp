#pragma once

#include "core/operands.hpp"
#include "core/status.hpp"

namespace pixmill {

// The Advanced functions use no scratch, but a caller will allocate what this says.
inline void advanced_scratch_size(const Roi& /*source*/, const Roi& /*pattern*/,
                                  Value<int> element_bytes, Value<int> channels,
                                  Pointer<std::size_t> bytes) {
  if (element_bytes.value != sizeof(float) && element_bytes.value != sizeof(double))
    fail(NPP_SIZE_ERROR, "%s = %d is neither 4 nor 8", element_bytes.name, element_bytes.value);
  if (channels.value < 1 || channels.value > 4)
    fail(NPP_SIZE_ERROR, "%s = %d is not from 1 to 4", channels.name, channels.value);
  *bytes.data = 1;
}

}  // namespace pixmill

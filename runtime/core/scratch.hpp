// For the size queries that take no stream and answer in an int.
#pragma once

#include "core/operands.hpp"
#include "core/status.hpp"

namespace pixmill {

// For a function that uses no scratch, since its callers allocate what they are told.
inline constexpr int token_scratch_bytes = 4;

inline void answer_size(const Roi& roi, Index row_bytes, Index more, Pointer<int> bytes) {
  if (row_bytes > (NPP_MAX_32S - more) / greater(roi.size.height, 1)) {
    fail(NPP_SIZE_ERROR, "%s = {%d, %d} needs more bytes than %s can hold", roi.name,
         roi.size.width, roi.size.height, bytes.name);
  }
  *bytes.data = static_cast<int>(row_bytes * roi.size.height + more);
}

}  // namespace pixmill

// The size queries of morphology, Canny and Harris, which take no stream and answer in an int.
#pragma once

#include "jobs/edges.hpp"
#include "ops/morphology.hpp"

namespace pixmill {

inline void answer_size(const Roi& roi, Index row_bytes, Index more, Pointer<int> bytes) {
  if (row_bytes > (NPP_MAX_32S - more) / greater(roi.size.height, 1)) {
    fail(NPP_SIZE_ERROR, "%s = {%d, %d} needs more bytes than %s can hold", roi.name,
         roi.size.width, roi.size.height, bytes.name);
  }
  *bytes.data = static_cast<int>(row_bytes * roi.size.height + more);
}

template <class T, int Channels>
void morph_scratch_size(const Roi& roi, Pointer<int> bytes) {
  const Index step = MorphScratch::step(Index{roi.size.width} * Channels * Index{sizeof(T)});
  answer_size(roi, step, MorphScratch::alignment, bytes);
}

inline void canny_scratch_size(const Roi& roi, Pointer<int> bytes) {
  answer_size(roi, EdgeBits::row_bytes(roi.size.width), alignof(EdgeBits::Row), bytes);
}

// It needs none, but an allocation of no bytes would give the caller a null pointer.
inline void harris_scratch_size(const Roi& roi, Pointer<int> bytes) {
  answer_size(roi, 0, 1, bytes);
}

}  // namespace pixmill

#include "core/frames.hpp"

namespace pixmill::frames {
namespace {

// Long enough for a row's loose ends not to matter.
constexpr Index wanted_row_bytes = 8192;

}  // namespace

void Stack::consider(int step, int frame_stride, Index row_bytes) {
  frames_touch_ &= Index{frame_stride} * frame_stride_unit == Index{step} * height_;
  rows_touch_ &= step == row_bytes;
  longest_row_ = greater(longest_row_, row_bytes);
}

bool Stack::holds() const {
  return frames_ > 1 && frames_touch_ && Index{frames_} * height_ <= NPP_MAX_32S;
}

int Stack::rows_in_row() const {
  int rows = 1;
  while (rows_touch_ && frames_ * height_ % (2 * rows) == 0 &&
         rows * longest_row_ < wanted_row_bytes)
    rows *= 2;
  return rows;
}

}  // namespace pixmill::frames

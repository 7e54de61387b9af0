// Pixels move and nothing is computed, so the job sees bytes and serves every depth.
//
// The op holds a Reflection and offers count() pairs of images. Flip is the model.
#pragma once

#include "core/op_job.hpp"
#include "core/operands.hpp"

namespace pixmill {

struct Reflection {
  NppiSize size;
  Layout layout;
  int element_bytes;
  bool reverses_columns;
  bool reverses_rows;
  bool in_place;

  PIXMILL_SHARED int pixel_bytes() const { return element_bytes * layout.channels; }
  PIXMILL_SHARED int opposite_row(int y) const { return reverses_rows ? size.height - 1 - y : y; }
};

template <class Op>
struct MirrorJob : OpJob<Op> {
  using OpJob<Op>::OpJob;
};

}  // namespace pixmill

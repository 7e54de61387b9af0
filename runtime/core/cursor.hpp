// One of several workers' way through a grid: every `stride`-th place in row order.
#pragma once

#include "core/portable.hpp"

namespace pixmill {

// It divides only at the start. Unsigned, so that it may run past the end of the tallest grid.
class Cursor {
 public:
  unsigned x;
  unsigned y;

  PIXMILL_SHARED Cursor(unsigned first, unsigned stride, unsigned width)
      : x(first % width),
        y(first / width),
        width_(width),
        across_(stride % width),
        down_(stride / width) {}

  PIXMILL_SHARED bool is_above(int height) const { return y < static_cast<unsigned>(height); }

  PIXMILL_SHARED void advance() {
    x += across_;
    y += down_;
    if (x >= width_) x -= width_, ++y;
  }

 private:
  unsigned width_;
  unsigned across_;
  unsigned down_;
};

}  // namespace pixmill

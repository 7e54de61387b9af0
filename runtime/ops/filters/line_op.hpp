// What the ops of the line skeleton share.
#pragma once

#include <utility>

#include "core/aperture.hpp"
#include "core/rounding.hpp"

namespace pixmill {

template <class Src, class Dst>
class LineOp {
 public:
  using Source = Src;
  using Result = Dst;
  // Which windows get unrolled kernels.
  using ChannelCounts = std::conditional_t<std::same_as<Src, double>, std::integer_sequence<int, 1>,
                                           std::integer_sequence<int, 1, 3, 4>>;
  static constexpr bool has_small_squares = false;
  static constexpr bool has_rows_and_columns = false;

  static constexpr bool wants_middle = false;

  PIXMILL_SHARED Aperture aperture() const { return window_; }
  PIXMILL_SHARED NppiSize window() const { return window_.size; }

 protected:
  explicit LineOp(Aperture window) : window_(window) {}

  // Calls `body` with a zero of an integer type that holds the sum of any window's pixels.
  template <class Body>
  PIXMILL_SHARED void with_count_type(Body body) const {
    window_.pixels() <= highest<int> >> 8 * sizeof(Src) ? body(int{}) : body(Npp64s{});
  }

  Aperture window_;
};

}  // namespace pixmill

// Line: a stencil in two passes, down each column of the window and then across those sums.
//
// Where the op picks a floating-point type for its sums, its weight(i) serves both passes. Where it
// picks an integer, all pixels count alike, and running sums make the cost independent of the
// window. Either sum goes to the op's level(). That is truncated or, if the op `wants_middle`, goes
// to its finish() with the window's middle pixel.
#pragma once

#include "skeletons/stencil/job.hpp"

namespace pixmill {

template <class Op>
concept LineFilterOp = WeightedWindowOp<Op> && requires {
  Op::has_small_squares;  // whether squares up to 7 get unrolled kernels
  Op::wants_middle;
};

// From the level of a window's sum to its result.
template <class Op, class Level, class Middle>
PIXMILL_SHARED typename Op::Result finish_line([[maybe_unused]] const Op& op, Level level,
                                               [[maybe_unused]] Middle middle_pixel) {
  if constexpr (Op::wants_middle)
    return op.finish(level, middle_pixel());
  else if constexpr (std::integral<Level>)
    return static_cast<typename Op::Result>(level);
  else
    return truncate<typename Op::Result>(level);
}

template <class Op>
struct Line : Stencil<Op> {
  static_assert(LineFilterOp<Op>);
  using Stencil<Op>::Stencil;
  using typename Stencil<Op>::Result;
  static constexpr bool is_separable = true;

  // The definition. `x` counts elements.
  template <class Sum>
  PIXMILL_SHARED Result element(int x, int y) const {
    const auto add = [this](Sum sum, Sum value, [[maybe_unused]] int tap) {
      if constexpr (std::integral<Sum>)
        return sum + value;
      else
        return std::fma(value, this->op.weight(tap), sum);
    };
    const int pixel = x / this->layout.channels;
    const int channel = this->layout.channel_at(x);
    Sum sum{};
    PIXMILL_ROLLED
    for (int j = 0; j < this->window().width; ++j) {
      Sum column{};
      PIXMILL_ROLLED
      for (int i = 0; i < this->window().height; ++i) {
        column = add(column, widen<Sum>(this->source.at(pixel + j, y + i, channel)), i);
      }
      sum = add(sum, column, j);
    }
    return finish(this->op.level(sum),
                  [&] { return this->source.at(pixel + middle().x, y + middle().y, channel); });
  }

  PIXMILL_SHARED NppiPoint middle() const {
    return {this->window().width / 2, this->window().height / 2};
  }

  template <class Level, class Middle>
  PIXMILL_SHARED Result finish(Level level, Middle middle_pixel) const {
    return finish_line(this->op, level, middle_pixel);
  }
};

}  // namespace pixmill

#pragma once

#include <cmath>

#include "core/view.hpp"

namespace pixmill {

// Bilinear, but for green, which follows the direction in which the pixel's own colour bends less.
// Every mean is of two values and rounds down.
template <class T>
struct Demosaic {
  using Wide = std::conditional_t<sizeof(T) < 4, int, Index>;

  template <class Window>
  PIXMILL_SHARED Pixel<T, 3> at_green(Window at) const {
    return pixel(mean(at(-1, 0), at(1, 0)), at(0, 0), mean(at(0, -1), at(0, 1)));
  }

  template <class Window>
  PIXMILL_SHARED Pixel<T, 3> at_colour(Window at, bool odd_row) const {
    const auto bend_across = bend(at(-2, 0), at(0, 0), at(2, 0));
    const auto bend_down = bend(at(0, -2), at(0, 0), at(0, 2));
    const Wide across = mean(at(-1, 0), at(1, 0));
    const Wide down = mean(at(0, -1), at(0, 1));
    const Wide green =
        mean(bend_across <= bend_down ? across : down, bend_across < bend_down ? across : down);
    const Wide corners = odd_row ? mean(mean(at(-1, -1), at(1, -1)), mean(at(-1, 1), at(1, 1)))
                                 : mean(mean(at(-1, -1), at(-1, 1)), mean(at(1, -1), at(1, 1)));
    return pixel(at(0, 0), green, corners);
  }

 private:
  PIXMILL_SHARED static Wide mean(Wide a, Wide b) { return (a + b) >> 1; }

  // NPP works in float, which is exact for all but 32u.
  PIXMILL_SHARED static auto bend(T before, T own, T after) {
    if constexpr (sizeof(T) < 4) {
      return std::abs(2 * own - before - after);
    } else {
      return std::fabs(static_cast<float>(own) -
                       (static_cast<float>(before) + static_cast<float>(after)) * 0.5F);
    }
  }

  PIXMILL_SHARED static Pixel<T, 3> pixel(Wide a, Wide b, Wide c) {
    return {static_cast<T>(a), static_cast<T>(b), static_cast<T>(c)};
  }
};

}  // namespace pixmill

// How far a template may hang over the edge of its source, where pixels count as zero.
#pragma once

#include "core/operands.hpp"
#include "core/rounding.hpp"
#include "core/status.hpp"

namespace pixmill {

struct Overlap {
  // The result has this many times (a side of the template − 1) more than the windows inside.
  int margins;

  struct Frame {
    NppiSize size;    // of the result
    NppiPoint reach;  // of its first window, left of and above the source
  };

  Frame frame(const Roi& source, const Roi& pattern) const {
    const auto [width, height] = source.size;
    const auto [columns, rows] = pattern.size;
    if (columns > width || rows > height) {
      fail(NPP_SIZE_ERROR, "%s = %dx%d does not fit in %s = %dx%d", pattern.name, columns, rows,
           source.name, width, height);
    }
    const auto side = [&](int length, int taps) {
      const Index places = length + Index{margins - 1} * (taps - 1);
      if (places > highest<int>) fail(NPP_SIZE_ERROR, "%s gives too large a result", source.name);
      return static_cast<int>(places);
    };
    const auto reach = [&](int taps) { return margins == 2 ? taps - 1 : margins * (taps / 2); };
    return {{side(width, columns), side(height, rows)}, {reach(columns), reach(rows)}};
  }
};

inline constexpr Overlap valid_overlap{0};
inline constexpr Overlap same_overlap{1};
inline constexpr Overlap full_overlap{2};

}  // namespace pixmill

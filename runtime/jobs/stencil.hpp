// Stencil: each element of the destination from a window of the same channel in the source.
//
// The op names its window and weights, and folds the window in row order with add() and finish().
// Convolve is the model.
#pragma once

#include "core/operands.hpp"
#include "core/rounding.hpp"

namespace pixmill {

template <class Op>
struct Stencil {
  using Source = typename Op::Source;
  using Result = typename Op::Result;

  View<const Source> footprint;  // from the top left of the first pixel's window
  View<Result> destination;
  NppiSize size;
  Layout layout;
  Op op;

  template <class... Rest>
  Stencil(const Roi& roi, const Image<const Source>& from, const Image<Result>& to,
          const Rest&... rest)
      : footprint(from.view(roi.size.width)),
        destination(to.view(roi.size.width)),
        size(roi.size),
        layout(to.layout),
        op(rest...) {
    footprint = footprint.at(Index{op.reach().x} * layout.channels, op.reach().y);
  }

  PIXMILL_SHARED int row_elements() const { return size.width * layout.channels; }

  // The definition, for windows and sums that no tiled kernel takes. `x` counts elements.
  template <class Sum>
  PIXMILL_SHARED Result element(int x, int y) const {
    const NppiSize window = op.window();
    Sum sum{};
    PIXMILL_ROLLED
    for (int i = 0; i < window.height; ++i) {
      const Source* row = footprint.at(x, y).row(i);
      PIXMILL_ROLLED
      for (int j = 0; j < window.width; ++j) {
        const Sum weight = op.template weight<Sum>(i * window.width + j);
        sum = op.add(sum, widen<Sum>(row[Index{j} * layout.channels]), weight);
      }
    }
    return op.finish(sum);
  }
};

}  // namespace pixmill

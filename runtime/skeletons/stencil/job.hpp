// Stencil: each element of the destination from a window of the same channel in the source.
//
// The op names its aperture and weights. Their products with the pixels are summed in row order, in
// a type that the op picks, and its level() of that is truncated. Convolve is the model.
#pragma once

#include "core/aperture.hpp"
#include "core/half.hpp"

namespace pixmill {

// The same pixels, from the aperture's corner. A source without a border ends at the footprint, so
// that a kernel may ask for any position and reads nothing that it does not own.
template <class T>
Bordered<T> footprint_of(Bordered<T> source, Aperture aperture, NppiSize roi) {
  const auto [window, corner] = aperture;
  const auto moved = [](Span span, int by) {
    return Span{saturate<int>(Index{span.begin} - by), saturate<int>(Index{span.end} - by)};
  };
  const auto covering = [](Index pixels, int side) {
    return Span{0, saturate<int>(pixels + side - 1)};
  };
  const auto [type, columns, rows] = source.border;
  source.view = source.view.at(Index{corner.x} * source.channels, corner.y);
  source.border = type == NPP_BORDER_NONE
                      ? Border{NPP_BORDER_REPLICATE, covering(roi.width, window.width),
                               covering(roi.height, window.height)}
                      : Border{type, moved(columns, corner.x), moved(rows, corner.y)};
  return source;
}

// An op written for spec format 1's release gives its aperture in two parts.
template <class Op>
PIXMILL_SHARED Aperture aperture_of(const Op& op) {
  if constexpr (requires { op.reach(); }) {
#ifdef __CUDA_ARCH__
    return {op.window(), {}};  // Only the host may call reach(), and only the host needs it.
#else
    return {op.window(), op.reach()};
#endif
  } else {
    return op.aperture();
  }
}

// What a stencil and a line both ask of their op.
template <class Op>
concept WeightedWindowOp = requires(const Op& op) {
  typename Op::Source;
  typename Op::Result;
  typename Op::ChannelCounts;  // those that get unrolled kernels
  Op::has_rows_and_columns;    // whether windows of one row or column get them too
  requires requires { op.aperture(); } || requires { op.reach(); };
};

template <class Op>
concept StencilOp = WeightedWindowOp<Op> && requires(const Op& op, typename Op::Sum sum, int tap) {
  op.template weight<typename Op::Sum>(tap);
  op.skips(tap);
  op.level(sum);
};

template <class GivenOp>
struct Stencil {
  using Op = GivenOp;
  static_assert(WeightedWindowOp<Op>);
  using Source = typename Op::Source;
  using Result = typename Op::Result;
  static constexpr bool is_separable = false;
  static constexpr bool takes_frames = true;

  Bordered<Source> source;  // from the top left of the first pixel's window
  View<Result> destination;
  NppiSize size;
  Layout layout;
  Op op;

  template <class... Rest>
  Stencil(const Roi& roi, const BorderedImage<Source>& from, const Image<Result>& to,
          const Rest&... rest)
      : source(from.bordered(roi)),
        destination(to.view(roi.size.width)),
        size(roi.size),
        layout(to.layout),
        op(rest...) {
    if constexpr (requires { op.stops_at_roi(); }) {
      if (op.stops_at_roi())
        source.border = {NPP_BORDER_REPLICATE, {0, size.width}, {0, size.height}};
    }
    source = footprint_of(source, aperture_of(op), size);
  }

  PIXMILL_SHARED NppiSize window() const { return aperture_of(op).size; }
  PIXMILL_SHARED int row_elements() const { return size.width * layout.channels; }

  // Of a row of the footprint.
  PIXMILL_SHARED int source_elements() const {
    return row_elements() + (window().width - 1) * layout.channels;
  }

  // The definition, for windows and sums that no tiled kernel takes. `x` counts elements.
  template <class Sum>
  PIXMILL_SHARED Result element(int x, int y) const {
    static_assert(StencilOp<Op>);
    const NppiSize window = this->window();
    const int left = x / layout.channels;
    const bool is_inside = source.border.columns.holds(left, window.width) &&
                           source.border.rows.holds(y, window.height);
    Sum sum{};
    PIXMILL_ROLLED
    for (int i = 0, tap = 0; i < window.height; ++i) {
      PIXMILL_ROLLED
      for (int j = 0; j < window.width; ++j, ++tap) {
        if (op.skips(tap)) continue;
        const Source value = is_inside ? source.view.row(y + i)[x + j * layout.channels]
                                       : source.at(left + j, y + i, layout.channel_at(x));
        sum = multiply_add(widen<Sum>(value), op.template weight<Sum>(tap), sum);
      }
    }
    return truncate<Result>(op.level(sum));
  }
};

}  // namespace pixmill

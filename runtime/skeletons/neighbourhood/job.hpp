// Neighbourhood: any function of a pixel's window that is no plain weighted sum.
//
// The op's compute() makes the values of a few items at once, so that they share its loops, from
// `pixels(item, dx, dy, channel)`: as floats, from the window's top left and the item's own
// channel. Its store() then writes each. An item is an element, or a whole pixel if the op
// `takes_pixels`.
#pragma once

#include "skeletons/stencil/job.hpp"

namespace pixmill {

template <class Op>
concept NeighbourhoodOp =
    requires(const Op& op, int x, int y, int channel, typename Op::Outcome value) {
      typename Op::Source;
      Op::takes_pixels;
      { op.aperture } -> std::convertible_to<Aperture>;
      op.store(x, y, channel, value);
    };

// An op that wants the source's values as they are, not as floats.
template <class Op>
concept TakesExactValues = Op::takes_exact_values;

// An op with several destinations may also store a few rows' pixels at once.
template <class Op>
concept StoresColumns =
    Op::takes_pixels &&
    requires(const Op& op, typename Op::Outcome (&rows)[1]) { op.store_column(0, 0, rows); };

template <class Op>
struct Neighbourhood {
  static_assert(NeighbourhoodOp<Op>);
  using Source = typename Op::Source;
  using Outcome = typename Op::Outcome;

  Bordered<Source> source;  // from the top left of the first pixel's window
  NppiSize size;
  Layout layout;
  Op op;

  template <class... Rest>
  Neighbourhood(const Roi& roi, const BorderedImage<Source>& from, const Rest&... rest)
      : source(from.bordered(roi)), size(roi.size), layout(from.layout), op(roi, rest...) {
    source = footprint_of(source, op.aperture, size);
  }

  PIXMILL_SHARED int items_in_pixel() const { return Op::takes_pixels ? 1 : layout.channels; }
  PIXMILL_SHARED int row_items() const { return size.width * items_in_pixel(); }
  PIXMILL_SHARED int channel_of(int x) const { return Op::takes_pixels ? 0 : layout.channel_at(x); }

  // Whether the windows of these items all lie in the image.
  PIXMILL_SHARED bool is_inside(int x, int y, int items, int rows) const {
    const int first = x / items_in_pixel();
    const int last = (x + items - 1) / items_in_pixel();
    return source.border.columns.holds(first, last - first + op.aperture.size.width) &&
           source.border.rows.holds(y, rows - 1 + op.aperture.size.height);
  }

  // Of an item whose window does.
  PIXMILL_SHARED View<const Source> window_at(int x, int y) const {
    return source.view.at(Op::takes_pixels ? Index{x} * layout.channels : x, y);
  }

  PIXMILL_SHARED void store(int x, int y, const Outcome& value) const {
    if (channel_of(x) < layout.computed) op.store(x, y, channel_of(x), value);
  }

  PIXMILL_SHARED static auto enter(Source value) {
    if constexpr (TakesExactValues<Op>) {
      return value;
    } else {
      return widen<float>(value);
    }
  }

  // Any one item, through the border.
  PIXMILL_SHARED void compute_alone(int x, int y) const {
    const int pixel = x / items_in_pixel();
    const int own = channel_of(x);
    Outcome value[1];
    op.compute(value, layout.channels, [&](int /*item*/, int dx, int dy, int channel = 0) {
      return through_border(pixel + dx, y + dy, own + channel);
    });
    store(x, y, value[0]);
  }

 private:
  PIXMILL_SELDOM decltype(enter(Source{})) through_border(int x, int y, int channel) const {
    return enter(source.at(x, y, channel));
  }
};

}  // namespace pixmill

// A separable filter over a bordered source, whose taps differ from pixel to pixel.
//
// The op's taps_of(pixel) serves both axes. It has count() taps, each with a weight(i) and a
// source(i) that never falls as `i` or the pixel rises. Columns are summed first.
#pragma once

#include "core/bordered.hpp"

namespace pixmill {

template <class Op>
struct PyramidJob {
  static constexpr bool takes_frames = true;

  using Element = typename Op::Element;

  Op op;
  Bordered<Element> source;
  View<Element> destination;
  NppiSize size;

  template <class... Rest>
  PyramidJob(const Roi& roi, const BorderedImage<Element>& from, const Image<Element>& to,
             const Rest&... rest)
      : op(rest...),
        source(from.bordered(greater(1, sources_of(0, roi.size.width).end))),
        destination(to.view(roi.size.width)),
        size(roi.size) {}

  // The source's columns or rows that the pixels from `begin` to `end` need.
  PIXMILL_SHARED Span sources_of(int begin, int end) const {
    const auto last = op.taps_of(end - 1);
    return {op.taps_of(begin).source(0), last.source(last.count() - 1) + 1};
  }
};

}  // namespace pixmill

// Each pixel from the four corners of a sliding rectangle in two summed-area tables.
#pragma once

#include "core/operands.hpp"
#include "core/status.hpp"

namespace pixmill {

template <class Op>
struct RectStdDevJob {
  static constexpr bool takes_frames = true;

  using First = typename Op::First;
  using Second = typename Op::Second;
  using Result = typename Op::Result;

  View<const First> first;  // both from the first rectangle's top left
  View<const Second> second;
  View<Result> destination;
  NppiSize size;
  NppiSize rectangle;
  Op op;

  template <class... Rest>
  RectStdDevJob(const Roi& roi, const Image<const First>& a, const Image<const Second>& b,
                const Image<Result>& to, Value<NppiRect> rect, const Rest&... rest)
      : first(a.view(roi.size.width)),
        second(b.view(roi.size.width)),
        destination(to.view(roi.size.width)),
        size(roi.size),
        rectangle{rect.value.width, rect.value.height},
        op(rectangle, rest...) {
    const auto [x, y, width, height] = rect.value;
    if (x < 0 || y < 0 || width <= 0 || height <= 0) {
      fail(NPP_SIZE_ERROR, "%s = {%d, %d, %d, %d} is empty or starts before the tables", rect.name,
           x, y, width, height);
    }
    first = first.at(x, y);
    second = second.at(x, y);
  }

  template <class T>
  PIXMILL_SHARED Pixel<T, 4> corners(View<const T> table, int x, int y) const {
    const T* top = table.row(y) + x;
    const T* bottom = table.at(x, y).row(rectangle.height);
    return {top[0], top[rectangle.width], bottom[0], bottom[rectangle.width]};
  }
};

}  // namespace pixmill

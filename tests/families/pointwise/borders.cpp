#include <algorithm>

#include "families/pointwise/operands.hpp"

namespace harness {
namespace {

// The source fills most of the destination, and in some cases hangs over its far edges.
void draw_border(Draft& draft) {
  choose_scene(draft);
  const auto span = [&](int length) {
    if (draft.benchmark) return std::pair{8, length - 16};
    const int border = draft.random.integer(0, std::min(length / 3, 20));
    const bool is_small = draft.index % 4 == 2;
    const int inside = is_small ? std::min(length - border, 3)
                                : length - border - draft.random.integer(0, length / 3);
    return std::pair{border, draft.index == pointwise_cases - 1 ? length : inside};
  };
  const auto [left, width] = span(draft.roi.width);
  const auto [top, height] = span(draft.roi.height);
  if (draft.index == pointwise_cases - 1) draft.result.traits.insert("overhang");
  draft.add_image("pSrc", {width, height});
  draft.set("oSrcSizeROI", {1.0 * width, 1.0 * height});
  draft.set("nLeftBorderWidth", {1.0 * left});
  draft.set("nTopBorderHeight", {1.0 * top});
}

const bool added = add_family("border", {pointwise_cases, draw_border});

}  // namespace
}  // namespace harness

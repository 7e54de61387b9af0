// Draws the two images of a resize, and a rectangle of each.
#pragma once

#include "families/geometry/geometry.hpp"

namespace harness {

// Source pixels to a destination pixel: whole and not, and on both sides of each filter's width.
inline constexpr double shrinking[] = {1.5, 2, 1.13, 2.7, 4, 6.3};
inline constexpr double growing[] = {1, 0.5, 0.93, 0.31, 0.75};

struct Sides {
  NppiSize source;
  NppiSize destination;
  NppiRect from;
  NppiRect to;
};

inline NppiSize size_of_source(Draft& draft, int mode) {
  const auto side = [&](int length) {
    const bool shrinks = mode == NPPI_INTER_SUPER || draft.random.integer(0, 1) == 0;
    const double scale = draft.index < 3 ? 1.5
                         : shrinks       ? draft.random.pick(shrinking)
                                         : draft.random.pick(growing);
    // The margin keeps an ROI of the source longer than one of the destination.
    const int least = mode == NPPI_INTER_SUPER ? length + std::min(length, 15) + 4 : 1;
    return std::max(least, static_cast<int>(length * scale));
  };
  const int width = side(draft.roi.width);
  return {width, side(draft.roi.height)};
}

// A benchmark shrinks its scene to two thirds.
inline Sides draw_sides(Draft& draft, int mode, bool may_start_outside) {
  const NppiSize roi = draft.roi;
  if (draft.benchmark) {
    const NppiSize smaller{roi.width * 2 / 3, roi.height * 2 / 3};
    return {roi, smaller, whole(roi), whole(smaller)};
  }
  Sides sides{size_of_source(draft, mode), roi, {}, {}};
  sides.from = draw_roi(draft, sides.source, 3);
  sides.to = draw_roi(draft, roi, 3);
  if (may_start_outside && draft.index % 10 == 9) {
    for (NppiRect* rect : {&sides.from, &sides.to})
      *rect = {-2, -1, rect->width + 2, rect->height + 1};
    draft.result.traits.insert("negative-origin");
  }
  mark_if_thin(draft, sides.from, sides.source);
  return sides;
}

inline void add_images(Draft& draft, const Sides& sides) {
  add_planes(draft, "pSrc", sides.source);
  add_planes(draft, "pDst", sides.destination);
}

}  // namespace harness

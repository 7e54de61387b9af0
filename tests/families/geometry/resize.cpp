#include <cmath>

#include "families/geometry/geometry.hpp"

namespace harness {
namespace {

// Source pixels to a destination pixel: whole and not, and on both sides of each filter's width.
constexpr double shrinking[] = {1.5, 2, 1.13, 2.7, 4, 6.3};
constexpr double growing[] = {1, 0.5, 0.93, 0.31, 0.75};

struct Sides {
  NppiSize source;
  NppiSize destination;
  NppiRect from;
  NppiRect to;
};

NppiSize size_of_source(Draft& draft, int mode) {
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
Sides draw_sides(Draft& draft, int mode, bool may_start_outside) {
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

void add_images(Draft& draft, const Sides& sides) {
  add_planes(draft, "pSrc", sides.source);
  add_planes(draft, "pDst", sides.destination);
}

void add_rois(Draft& draft, const Sides& sides) {
  draft.add_table("oSrcRectROI", numbers_of(sides.from));
  draft.add_table("oDstRectROI", numbers_of(sides.to));
}

int choose_resize_mode(Draft& draft) {
  return choose_mode(draft, {NPPI_INTER_LINEAR, NPPI_INTER_SUPER, NPPI_INTER_CUBIC, NPPI_INTER_NN,
                             NPPI_INTER_LANCZOS});
}

void draw_resize(Draft& draft) {
  Sides sides = draw_sides(draft, choose_resize_mode(draft), true);
  draft.choose("oSrcSize", {numbers_of(sides.source)});
  draft.choose("oDstSize", {numbers_of(sides.destination)});
  if (draft.benchmark) {
    const auto source = draft.result.pair<NppiSize>("oSrcSize");
    const auto destination = draft.result.pair<NppiSize>("oDstSize");
    sides = {source, destination, whole(source), whole(destination)};
  }
  add_images(draft, sides);
  add_rois(draft, sides);
}

void draw_square_pixel(Draft& draft) {
  Sides sides = draw_sides(draft, choose_resize_mode(draft), false);
  const auto [width, height] = sides.destination;
  sides.to.width = std::min(sides.to.width, width - sides.to.x);
  sides.to.height = std::min(sides.to.height, height - sides.to.y);
  if (sides.to.y > 0 && draft.result.traits.contains("wide-filter"))
    draft.result.traits.insert("wide-filter-lower-down");
  const auto shift = [&](int length) {
    const double any = draft.random.real(-1, 1) * std::min(length / 2, 4);
    return draft.index < 3 ? 0 : draft.index % 2 == 0 ? any : std::floor(any * 2) / 2;
  };
  add_images(draft, sides);
  draft.set("oSrcSize", numbers_of(sides.source));
  draft.set("oSrcROI", numbers_of(sides.from));
  draft.set("oDstROI", numbers_of(sides.to));
  draft.set("nXFactor", {1.0 * width / sides.source.width});
  draft.set("nYFactor", {1.0 * height / sides.source.height});
  draft.set("nXShift", {shift(width)});
  draft.set("nYShift", {shift(height)});
}

void draw_batch(Draft& draft) {
  const int mode =
      choose_mode(draft, {NPPI_INTER_LINEAR, NPPI_INTER_SUPER, NPPI_INTER_CUBIC, NPPI_INTER_NN});
  const int entries = choose_entries(draft);
  if (has_parameter(draft, "pBatchList")) {
    const Sides sides = draw_sides(draft, mode, false);
    for (int i = 0; i < entries; ++i) add_images(draft, sides);
    add_rois(draft, sides);
    draft.set("oSmallestSrcSize", numbers_of(sides.source));
    draft.set("oSmallestDstSize", numbers_of(sides.destination));
    return;
  }
  NppiSize largest{};
  for (int i = 0; i < entries; ++i) {
    const Sides sides = draw_sides(draft, mode, true);
    add_images(draft, sides);
    add_rois(draft, sides);
    largest = {std::max(largest.width, sides.to.width), std::max(largest.height, sides.to.height)};
  }
  draft.set("nMaxWidth", {1.0 * largest.width});
  draft.set("nMaxHeight", {1.0 * largest.height});
}

// The crop may hang over any edge.
void draw_crop(Draft& draft) {
  const int mode = choose_resize_mode(draft);
  Sides sides = draw_sides(draft, draft.index % 2 == 0 ? mode : NPPI_INTER_LINEAR, true);
  if (draft.index == 20) sides.source = sides.destination, sides.from = whole(sides.source);
  draft.choose("oSrcSize", {numbers_of(sides.source)});
  draft.choose("oSizeROI", {numbers_of(sides.destination)});
  sides.source = draft.result.pair<NppiSize>("oSrcSize");
  sides.destination = draft.result.roi();
  draft.choose("oSrcROI", {numbers_of(draft.benchmark ? whole(sides.source) : sides.from)});
  add_images(draft, sides);
}

void draw_antialias(Draft& draft) {
  Sides sides = draw_sides(draft, NPPI_INTER_LANCZOS, false);
  add_images(draft, sides);
  draft.set("oSrcSize", numbers_of(sides.source));
  sides.from.width = std::min(sides.from.width, sides.source.width - sides.from.x);
  sides.from.height = std::min(sides.from.height, sides.source.height - sides.from.y);
  draft.set("oSrcROI", numbers_of(sides.from));
  if (sides.from.width < sides.source.width || sides.from.y > 0)
    draft.result.traits.insert("part-of-source");
  const auto [width, height] = sides.destination;
  draft.set("oDstROI", numbers_of(whole(sides.destination)));
  draft.set("nXFactor", {1.0 * width / sides.from.width});
  draft.set("nYFactor", {1.0 * height / sides.from.height});
  draft.add_array("pBuffer", Depth::k32f, {width, sides.from.height}, 1);
}

const bool added = add_family("antialias", {geometry_cases, draw_antialias}) &&
                   add_family("resize", {geometry_cases, draw_resize}) &&
                   add_family("resize-square-pixel", {geometry_cases, draw_square_pixel}) &&
                   add_family("resize-crop", {geometry_cases, draw_crop}) &&
                   add_family("resize-batch", {geometry_cases, draw_batch});

}  // namespace
}  // namespace harness

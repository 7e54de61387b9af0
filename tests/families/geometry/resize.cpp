#include <cmath>

#include "families/geometry/sampler.hpp"
#include "families/geometry/sides.hpp"

namespace harness {
namespace {

void mark_overhang(Draft& draft, bool hangs_over) {
  if (hangs_over && draft.result["eInterpolation"][0] == double{NPPI_INTER_SUPER})
    draft.result.traits.insert("overhang");
}

void add_rois(Draft& draft, const Sides& sides) {
  const auto [x, y, width, height] = sides.from;
  mark_overhang(draft, x + width > sides.source.width || y + height > sides.source.height);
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
  mark_overhang(draft, draft.result["nXShift"][0] != 0 || draft.result["nYShift"][0] != 0 ||
                           numbers_of(sides.from) != numbers_of(whole(sides.source)));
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

// A rectangle and its image, along one axis.
struct Extent {
  int origin;
  int length;
  int image;

  int begin() const { return std::max(origin, 0); }
  int end() const { return std::min(origin + length, image); }
  int visible() const { return end() - begin(); }
};

Extent extent_of(NppiRect rect, NppiSize image, int axis) {
  return axis == 0 ? Extent{rect.x, rect.width, image.width}
                   : Extent{rect.y, rect.height, image.height};
}

// Destination pixel `i`, from `begin` up to `end`, samples at `scale · i + offset`.
struct Line {
  double scale;
  double offset;
  int begin;
  int end;
  SourceAxis source;

  Position operator()(int i) const {
    const bool is_exact = is_short(scale) && is_short(offset);
    return {scale * i + offset, is_exact ? 0 : doubt_in(scale * (i + 2) + std::abs(offset) + 1)};
  }
};

bool averages(const Case& call) { return call["eInterpolation"][0] == double{NPPI_INTER_SUPER}; }

SourceAxis source_axis(const Case& call, Extent from, int first) {
  return {.lowest = -INFINITY,
          .highest = just_before(from.end()),
          .first = first,
          .last = (averages(call) ? from.end() : from.image) - 1};
}

// Lines up the rectangles' first pixels, and then samples `lead` earlier.
Line stretched(const Case& call, Extent from, Extent to, double lead, int first) {
  const double scale = 1.0 * from.length / to.length;
  return {scale, from.origin - to.origin * scale - (averages(call) ? 0 : lead), to.begin(),
          to.end(), source_axis(call, from, first)};
}

// Lines up the pixels' centres. Super-sampling takes a pixel's near edge instead.
double centring(const Case& call, double scale) { return averages(call) ? 0 : (scale - 1) / 2; }

// `line_of(source's size, destination's size, plane, axis)` says where each plane is sampled.
template <class LineOf>
void resample(Case& call, LineOf line_of) {
  for (std::size_t plane = 0; Array& destination : call.arguments.at("pDst")) {
    const NppiSize source = call.arguments.at("pSrc")[plane].size;
    Line x = line_of(source, destination.size, plane, 0);
    Line y = line_of(source, destination.size, plane, 1);
    if (averages(call)) x.source.span = x.scale, y.source.span = y.scale;
    Sampler sampler(call, plane++, x.source, y.source);
    for (int row = y.begin; row < y.end; ++row) {
      for (int column = x.begin; column < x.end; ++column)
        sampler.write(destination, {column, row}, x(column), y(row));
    }
  }
}

void resize(Case& call) {
  resample(call, [&](NppiSize source, NppiSize destination, std::size_t, int axis) {
    const Extent from = extent_of(rect_of(call["oSrcRectROI"]), source, axis);
    const Extent to = extent_of(rect_of(call["oDstRectROI"]), destination, axis);
    return stretched(call, from, to, to.visible() > from.visible() ? 0.25 : 0, from.begin());
  });
}

void resize_batch(Case& call) {
  const bool is_advanced = call.has("nMaxWidth");
  resample(call, [&](NppiSize source, NppiSize destination, std::size_t image, int axis) {
    const auto extent = [&](const char* name, NppiSize size) {
      return extent_of(rect_of(call.arguments.at(name)[is_advanced ? image : 0]), size, axis);
    };
    Line line =
        stretched(call, extent("oSrcRectROI", source), extent("oDstRectROI", destination), 0.25, 0);
    if (is_advanced) {
      const auto most = static_cast<int>(call[axis == 0 ? "nMaxWidth" : "nMaxHeight"][0]);
      line.end = std::min(line.end, line.begin + most);
    }
    return line;
  });
}

void square_pixel(Case& call) {
  resample(call, [&](NppiSize source, NppiSize destination, std::size_t, int axis) {
    const Extent from = extent_of(rect_of(call["oSrcROI"]), source, axis);
    const Extent to = extent_of(rect_of(call["oDstROI"]), destination, axis);
    const double scale = 1 / call[axis == 0 ? "nXFactor" : "nYFactor"][0];
    const double shift = call[axis == 0 ? "nXShift" : "nYShift"][0];
    Line line{scale, centring(call, scale) - shift * scale, to.begin(), to.end(),
              source_axis(call, from, 0)};
    line.source.lowest = from.origin - (to.length > from.visible() ? 0.75 : 0.5);
    return line;
  });
}

void crop(Case& call) {
  resample(call, [&](NppiSize source, NppiSize destination, std::size_t, int axis) {
    Extent from = extent_of(rect_of(call["oSrcROI"]), source, axis);
    from.image = from.end();
    const int length = axis == 0 ? destination.width : destination.height;
    const double scale = 1.0 * from.visible() / length;
    return Line{scale, from.begin() + centring(call, scale), 0, length,
                source_axis(call, from, from.begin())};
  });
}

const bool added = add_family("resize", {geometry_cases, draw_resize}) &&
                   add_family("resize-square-pixel", {geometry_cases, draw_square_pixel}) &&
                   add_family("resize-crop", {geometry_cases, draw_crop}) &&
                   add_family("resize-batch", {geometry_cases, draw_batch}) &&
                   add_reference("Resize", resize) &&
                   add_reference("ResizeSqrPixel", square_pixel) &&
                   add_reference("ResizeCrop", crop) && add_reference("ResizeBatch", resize_batch);

}  // namespace
}  // namespace harness

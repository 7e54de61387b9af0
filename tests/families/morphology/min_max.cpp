// Minima and maxima, and so erosion and dilation too.
#include <algorithm>
#include <cmath>

#include "families/morphology/masks.hpp"

namespace harness {
namespace {

// The largest meet small images, and are more than the GPU takes in one piece.
const std::vector<Numbers> extremum_masks = {
    {5, 5},  {3, 3}, {4, 2}, {15, 15}, {3, 3},    {7, 9}, {9, 3},   {2, 11}, {5, 5}, {1, 1},
    {3, 70}, {7, 1}, {3, 3}, {31, 2},  {140, 66}, {8, 8}, {530, 1}, {1, 8},  {6, 6}, {5, 5}};

enum class Shape { full, scattered, disc, empty };

// Returns whether it is its own mirror image about the anchor, and has no dent.
bool draw_marks(Draft& draft, const Window& window) {
  constexpr Shape shapes[] = {Shape::full, Shape::scattered, Shape::scattered, Shape::full,
                              Shape::disc, Shape::full,      Shape::scattered};
  const Shape shape = draft.index == 17 ? Shape::empty : shapes[draft.index % std::size(shapes)];
  const auto [width, height] = window.size;
  Numbers marks;
  for (int i = 0; i < window.area(); ++i) {
    const int row = i / width;
    const double radius =
        std::hypot((2.0 * (i % width) + 1) / width - 1, (2.0 * row + 1) / height - 1);
    const bool is_set =
        shape == Shape::full || (shape == Shape::disc && radius < 0.9) ||
        (shape == Shape::scattered && draft.random.integer(0, 1 + window.area() / 30) == 0);
    marks.push_back(is_set ? draft.random.integer(1, 255) : 0);
  }
  if (draft.benchmark) {
    draft.choose("pMask", {marks});
  } else {
    draft.add_table("pMask", marks);
  }
  return (shape == Shape::full || shape == Shape::disc) && window.is_centred() &&
         window.area() % 2 == 1;
}

void draw_heights(Draft& draft, const Window& window) {
  const double limit = draft.index % 8 == 7 ? 1e6 : draft.index % 4 == 1 ? 200 : 30;
  Numbers heights(window.area());
  for (double& height : heights) height = draft.random.real(-limit, limit);
  draft.add_table("pMask", heights);
}

void draw_extremum(Draft& draft) {
  const std::string_view op = draft.result.function->op;
  const bool is_3x3 = op.find("3x3") != std::string_view::npos;
  const Window window = is_3x3 ? Window{} : draw_window(draft, extremum_masks);
  const Array& source = draw_windowed_source(draft, window.reach());
  const Depth depth = source.depth;
  const bool is_part = source.size.width > draft.roi.width || source.size.height > draft.roi.height;
  if (op.starts_with("Morph") && window.area() == 9 && is_part)
    draft.result.traits.insert("3x3 in part of the image");
  if (op.starts_with("Gray")) {
    draw_heights(draft, window);
  } else if (!is_3x3 && !op.starts_with("Filter")) {
    const bool is_even_handed = draw_marks(draft, window);
    const bool is_far_apart = depth == Depth::k16s && draft.content != Content::ties;
    if (op.ends_with("HatBorder") && (!is_even_handed || is_far_apart))
      draft.result.traits.insert("may overflow");
  }
}

template <bool Greatest>
void extremum(Case& call) {
  const Depth depth = call["pSrc"].depth;
  Numbers mask;
  for (std::size_t i = 0; call.has("pMask") && i < call["pMask"].count(); ++i)
    mask.push_back(call["pMask"][i]);
  const bool has_heights = !mask.empty() && call["pMask"].depth != Depth::k8u;
  const double least = lowest(depth);
  const double most = highest(depth);
  fold_windows(call, [&](const Numbers& pixels) {
    double best = Greatest ? least : most;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
      const double value = has_heights ? std::clamp(pixels[i] + mask[i], least, most) : pixels[i];
      if (!has_heights && !mask.empty() && mask[i] == 0) continue;
      if (value == best && std::signbit(value) != Greatest) best = value;
      best = Greatest ? std::max(best, value) : std::min(best, value);
    }
    return best;
  });
}

// The one more case has NPP_BORDER_NONE, which otherwise meets only a mask of one pixel.
const bool added = add_family("extremum", {.cases = static_cast<int>(extremum_masks.size()),
                                           .draw = draw_extremum,
                                           .unrecorded = 1}) &&
                   add_with_border("FilterMin", erode) && add_with_border("FilterMax", dilate) &&
                   add_with_border("Erode", erode) && add_with_border("Dilate", dilate) &&
                   add_with_border("Erode3x3", erode) && add_with_border("Dilate3x3", dilate) &&
                   add_reference("GrayErodeBorder", erode) &&
                   add_reference("GrayDilateBorder", dilate);

}  // namespace

void erode(Case& call) { extremum<false>(call); }
void dilate(Case& call) { extremum<true>(call); }

}  // namespace harness

#include <cmath>

#include "families/filters/fixed_masks.hpp"

namespace harness {
namespace {

void draw(Draft& draft) {
  // The angle between infinities, or of a sum that cancels, says nothing.
  if (draft.content == Content::extremes && is_float(draft.result.parameter("pSrc").depth) &&
      std::string_view(draft.result.function->op).starts_with("Gradient")) {
    draft.content = Content::noise;
  }
  // A float filter of one pixel, repeated, gives nothing but rounding errors to compare.
  if (draft.roi.width * draft.roi.height == 1) draft.content = Content::ties;
  draft.draw_if_taken("eMaskSize");
  const int radius = radius_of(draft.result);
  draw_windowed_source(draft, {radius, radius, radius, radius});
}

void filter(Case& call) {
  const WindowedSource in(call);
  const std::string_view op = call.function->op;
  const auto mask = mask_of(op, radius_of(call));
  write_pixels(call, [&](int x, int y, int c) -> double {
    const float sum = weighed(in, mask, x, y, c);
    if (op != "FilterSharpen") return sum;
    return is_float(call["pDst"].depth) ? sum / 8
                                        : std::copysign(std::ceil(std::abs(sum / 8) - 0.5), sum);
  });
}

const bool added =
    add_family("fixed_filter", {13, draw}) &&
    add_references({"FilterPrewittHoriz", "FilterPrewittVert", "FilterRobertsDown",
                    "FilterRobertsUp", "FilterScharrHoriz", "FilterScharrVert", "FilterSobelHoriz",
                    "FilterSobelVert", "FilterSobelHorizSecond", "FilterSobelVertSecond",
                    "FilterSobelCross", "FilterLaplace", "FilterHighPass", "FilterSharpen"},
                   filter);

}  // namespace
}  // namespace harness

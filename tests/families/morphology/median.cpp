#include <algorithm>
#include <cmath>

#include "families/morphology/masks.hpp"

namespace harness {
namespace {

// Each of the GPU's kernels gets odd and even areas, if it takes both.
const std::vector<Numbers> median_masks = {{5, 5},  {3, 3}, {9, 4},  {15, 15}, {3, 3},   {7, 7},
                                           {7, 7},  {4, 2}, {5, 5},  {1, 1},   {33, 40}, {3, 3},
                                           {5, 5},  {3, 5}, {67, 3}, {4, 4},   {32, 32}, {7, 7},
                                           {2, 65}, {2, 9}, {5, 1},  {6, 5},   {63, 7},  {9, 9}};

// Several tiles, pieces of whole columns, and parts of a column.
constexpr VastWindow vast_masks[] = {
    {{67, 65}, {34, 17}}, {{230, 200}, {3, 2}}, {{3, 1601}, {3, 18}}};

void draw_median(Draft& draft) {
  const Window window = draw_window(draft, usual_or_vast(draft, median_masks, vast_masks));
  if (window.area() > 256 && !draft.benchmark) draft.result.traits.insert("vast mask");
  draw_windowed_source(draft, window.reach());
  const bool may_repeat =
      window.area() % 2 == 0 || draft.content != Content::noise || draft.result.has("eBorderType");
  if (may_repeat && window.area() > 9 && window.area() != 25)
    draft.result.traits.insert("repeats in a large mask");
}

// -0 comes before 0, and a NaN lies past the infinity of its sign.
bool comes_before(double a, double b) {
  if (a < b || b < a) return a < b;
  if (std::signbit(a) != std::signbit(b)) return std::signbit(a);
  return std::signbit(a) ? std::isnan(a) && !std::isnan(b) : std::isnan(b) && !std::isnan(a);
}

void median(Case& call) {
  const bool has_floats = is_float(call["pSrc"].depth);
  fold_windows(call, [&](Numbers& pixels) {
    const auto middle = pixels.begin() + std::ssize(pixels) / 2;
    if (has_floats) {
      std::ranges::nth_element(pixels, middle, comes_before);
    } else {
      std::ranges::nth_element(pixels, middle);
    }
    if (pixels.size() % 2 == 1) return *middle;
    const double lower = *std::max_element(pixels.begin(), middle, comes_before);
    const double mean = (lower + *middle) / 2;
    if (has_floats) return mean;
    const double odd_one = std::fmod(lower, 2) != 0 ? lower : *middle;
    return odd_one > 0 ? std::floor(mean) : std::ceil(mean);
  });
}

const bool added = add_family("median", {static_cast<int>(median_masks.size()), draw_median,
                                         nullptr, std::size(vast_masks)}) &&
                   add_with_border("FilterMedian", median);

}  // namespace
}  // namespace harness

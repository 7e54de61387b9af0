#include <algorithm>
#include <cmath>

#include "families/pixels.hpp"

namespace harness {
namespace {

const std::vector<Numbers> level_counts = {{17}, {2}, {1024}, {3}, {6}, {256}, {33}, {4}, {100}};

// Uneven levels, and values that wander from them by less than the gaps between.
void draw(Draft& draft) {
  const Parameter& image = output_of(draft.result);
  const bool is_real = is_float(image.depth);
  const double low = is_real ? -100 : lowest(image.depth);
  const double range = (is_real ? 100 : highest(image.depth)) - low;
  const double most = image.depth == Depth::k8u ? 256 : 1024;
  const double wanted = std::min(most, draft.choose("nLevels", level_counts)[0]);
  const bool overshoots = draft.index % 4 == 3;
  if (overshoots) draft.result.traits.insert("overshoot");
  if (is_real && draft.content == Content::extremes) draft.result.traits.insert("not finite");

  Numbers counts;
  for (int c = 0; c < computed_channels(image); ++c) {
    const double count = draft.benchmark || wanted == most ? wanted : wanted + c;
    const double margin = draft.benchmark || draft.index % 2 == 0 || count > 50 ? 0 : range / 8;
    const double gap = (range - 2 * margin) / (std::min(count, most) - 1);
    Numbers levels;
    Numbers values;
    for (int i = 0; i < std::min(count, most); ++i) {
      const double even = margin + i * gap;
      const double level =
          low + even + (gap >= 4 || is_real ? draft.random.real(-0.3, 0.3) * gap : 0);
      const double value = even + draft.random.real(-1, 1) * std::min(gap, range / 8);
      levels.push_back(is_real ? level : std::round(level));
      values.push_back(low + range / 2 + (value - range / 2) * (overshoots ? -1.5 : 0.6));
    }
    for (std::size_t i = 1; i < levels.size(); ++i) {
      const double area = (levels[i] - levels[i - 1]) * (values[i] - values[i - 1]);
      if (std::abs(area) >= 0x1p31) draft.result.traits.insert("large piece");
    }
    draft.add_table("pLevels", levels);
    draft.add_table("pValues", values);
    counts.push_back(static_cast<double>(levels.size()));
  }
  draft.set("nLevels", counts);
}

double spline(const Array& levels, const Array& values, double x) {
  const auto count = static_cast<int>(levels.count());
  if (levels.depth != Depth::k32f && count == 256 && x == 255 && levels[255] == 255)
    return values[255];
  if (!(x >= levels[0] && x < levels[count - 1])) return x;
  int i = 0;
  while (levels[i + 1] <= x) ++i;
  const auto point = [&](const Array& array, int k) {
    if (k < 0) return 2 * array[0] - array[1];
    return k < count ? array[k] : 2 * array[count - 1] - array[count - 2];
  };
  std::array<double, 3> h{};
  std::array<double, 3> slope{};
  for (int k = 0; k < 3; ++k) {
    h[k] = point(levels, i + k) - point(levels, i + k - 1);
    slope[k] = (point(values, i + k) - point(values, i + k - 1)) / h[k];
  }
  // The second derivatives at the two middle points, by elimination.
  const double pivot = 2 * (h[0] + h[1]);
  const double m2 = 6 * (slope[2] - slope[1] - (slope[1] - slope[0]) * h[1] / pivot) /
                    (2 * (h[1] + h[2]) - h[1] * h[1] / pivot);
  const double m1 = (6 * (slope[1] - slope[0]) - h[1] * m2) / pivot;
  const double b = (x - levels[i]) / h[1];
  const double a = 1 - b;
  return a * values[i] + b * values[i + 1] +
         ((a * a * a - a) * m1 + (b * b * b - b) * m2) * h[1] * h[1] / 6;
}

void cubic_curve(Case& call) {
  const Array& in = input_of(call);
  const std::vector<Array>& levels = call.arguments.at("pLevels");
  const std::vector<Array>& values = call.arguments.at("pValues");
  write_pixels(call, [&](int x, int y, int c) {
    // As a float, a whole number that the spline misses by a hair is not truncated to one less.
    return static_cast<float>(spline(levels[c], values[c], in.at(x, y, c)));
  });
}

const bool added = add_family("curve", {18, draw}) && add_reference("LUT_Cubic", cubic_curve);

}  // namespace
}  // namespace harness

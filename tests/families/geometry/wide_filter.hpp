// Pillow's weights, in double.
#pragma once

#include <cmath>
#include <numbers>

#include "families/geometry/geometry.hpp"

namespace harness {

struct Weighted {
  int pixel;
  double weight;
};

// Of the pixels from 0 to `length`, for a filter of this radius, widened, around a position. Pixel
// i lies from i to i + 1.
inline std::vector<Weighted> wide_weights(int radius, double widening, double centre, int length) {
  const auto sinc = [](double x) {
    return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x);
  };
  std::vector<Weighted> taps;
  double total = 0;
  const int first = std::max(0, static_cast<int>(centre - radius * widening) - 1);
  for (int i = first; i < length && i < centre + radius * widening; ++i) {
    const double x = std::abs(i + 0.5 - centre) / widening;
    if (x >= radius) continue;
    const double cubic = x < 1 ? (1.5 * x - 2.5) * x * x + 1 : -0.5 * (((x - 5) * x + 8) * x - 4);
    taps.push_back({i, radius == 1 ? 1 - x : radius == 2 ? cubic : sinc(x) * sinc(x / 3)});
    total += taps.back().weight;
  }
  for (Weighted& tap : taps) tap.weight /= total;
  return taps;
}

// The part of a case's crop that lies in the image.
inline NppiRect inside(NppiRect crop, NppiSize image) {
  const int x = std::max(crop.x, 0);
  const int y = std::max(crop.y, 0);
  return {x, y, std::min(crop.x + crop.width, image.width) - x,
          std::min(crop.y + crop.height, image.height) - y};
}

// Sources that shrink, grow, and do one along each axis.
inline NppiSize draw_source_size(Draft& draft) {
  const std::vector<Numbers> factors = {{1.5, 1.5}, {0.4, 0.7}, {1, 1},     {3.3, 0.5},
                                        {2, 2},     {1, 6.1},   {0.02, 1.2}};
  const Numbers& factor = factors[draft.index % factors.size()];
  return {std::max(1, static_cast<int>(draft.roi.width * factor[0])),
          std::max(1, static_cast<int>(draft.roi.height * factor[1]))};
}

}  // namespace harness

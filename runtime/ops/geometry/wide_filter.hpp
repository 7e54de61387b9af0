// Resampling as Pillow does it: a filter that widens as the image shrinks, cut off at the image's
// edge and scaled to sum to 1.
#pragma once

#include <cmath>

#include "core/rounding.hpp"
#include "core/view.hpp"

namespace pixmill {

enum class WideFilter { triangle = 1, catmull_rom = 2, lanczos = 3 };  // Each is its own radius.

// sin(pi x), to 2e-7, and exactly 0 at whole numbers.
PIXMILL_SHARED float sine_of_half_turns(float x) {
  const float turns = std::rint(x);
  const float r = x - turns;
  const float s = r * r;
  float series = -7.3704309e-3F;
  for (const float term : {8.2145887e-2F, -0.59926453F, 2.5501640F, -5.1677128F, 3.1415927F})
    series = std::fma(series, s, term);
  return (static_cast<int>(turns) % 2 == 0 ? r : -r) * series;
}

PIXMILL_SHARED float weight_of(WideFilter filter, float distance) {
  const float x = std::fabs(distance);
  if (filter == WideFilter::triangle) return greater(1 - x, 0.0F);
  if (filter == WideFilter::catmull_rom) {
    if (x < 1) return std::fma(std::fma(1.5F, x, -2.5F), x * x, 1.0F);
    return x < 2 ? std::fma(std::fma(std::fma(-0.5F, x, 2.5F), x, -4.0F), x, 2.0F) : 0;
  }
  constexpr float three_over_pi_squared = 0.30396355F;
  if (x < 1e-5F || x >= 3) return x < 3 ? 1 : 0;
  return three_over_pi_squared * sine_of_half_turns(x) * sine_of_half_turns(x / 3) / (x * x);
}

// The source pixels under one pixel of the destination, along one axis.
struct WideTaps {
  int begin, end;
  float lead;       // from the centre to that of the first
  float narrowing;  // to the filter's own units

  PIXMILL_SHARED float weight(WideFilter filter, int pixel) const {
    return weight_of(filter, (lead + static_cast<float>(pixel - begin)) * narrowing);
  }
};

// Pixel `i` of the destination covers the source from `origin + i * scale` on.
struct WideAxis {
  double origin;
  double scale;
  int length;  // of the source

  PIXMILL_SHARED double centre(int i) const { return std::fma(i + 0.5, scale, origin); }

  PIXMILL_SHARED WideTaps taps(WideFilter filter, int i) const {
    const double widening = greater(scale, 1.0);
    const double radius = static_cast<int>(filter) * widening;
    const double middle = centre(i);
    const auto begin = static_cast<int>(greater(middle - radius + 0.5, 0.0));
    const auto end = static_cast<int>(lesser<double>(middle + radius + 0.5, length));
    return {begin, end, static_cast<float>(begin + 0.5 - middle), 1 / static_cast<float>(widening)};
  }
};

// Neighbouring pixels of a column, which share most of their source rows. Each row is filtered
// across and passed through `between`, and those are filtered down. `fetch(x, y)` gives floats.
template <int Channels, int Rows, class Fetch, class Between>
PIXMILL_SHARED void filter_widely(Pixel<float, Channels> (&results)[Rows], WideFilter filter,
                                  const WideTaps& across, const WideTaps (&down)[Rows], Fetch fetch,
                                  Between between) {
  // Rows that share each weight, and whose loads start together.
  constexpr int group = 4;
  const int end = down[Rows - 1].end;
  float totals[Rows]{};
  for (auto& result : results) result = {};
  PIXMILL_ROLLED
  for (Index top = down[0].begin; top < end; top += group) {
    Pixel<float, Channels> sums[group]{};
    float total = 0;
    PIXMILL_ROLLED
    for (int x = across.begin; x < across.end; ++x) {
      const float weight = across.weight(filter, x);
      total += weight;
      PIXMILL_UNROLLED
      for (int r = 0; r < group; ++r) {
        const auto pixel = fetch(x, static_cast<int>(lesser<Index>(top + r, end - 1)));
        for (int c = 0; c < Channels; ++c) sums[r][c] = std::fma(weight, pixel[c], sums[r][c]);
      }
    }
    const float share = 1 / total;
    PIXMILL_UNROLLED
    for (int r = 0; r < group; ++r) {
      for (int c = 0; c < Channels; ++c) sums[r][c] = between(sums[r][c] * share);
      PIXMILL_UNROLLED
      for (int k = 0; k < Rows; ++k) {
        if (top + r < down[k].begin || top + r >= down[k].end) continue;
        const float weight = down[k].weight(filter, static_cast<int>(top + r));
        totals[k] += weight;
        for (int c = 0; c < Channels; ++c)
          results[k][c] = std::fma(weight, sums[r][c], results[k][c]);
      }
    }
  }
  for (int k = 0; k < Rows; ++k) {
    const float share = 1 / totals[k];
    for (int c = 0; c < Channels; ++c) results[k][c] *= share;
  }
}

}  // namespace pixmill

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

// One pass's sum for a pixel. Float weights add up to 1 only roughly, so if it `KeepsFlat`, values
// that are all the same give just that value.
template <int Channels, bool KeepsFlat>
class PassSum {
 public:
  PIXMILL_SHARED void add(float weight, const Pixel<float, Channels>& pixel,
                          [[maybe_unused]] bool is_first) {
    for (int c = 0; c < Channels; ++c) {
      sum_[c] = std::fma(weight, pixel[c], sum_[c]);
      if constexpr (KeepsFlat) common_[c] = is_first || common_[c] == pixel[c] ? pixel[c] : NAN;
    }
  }

  // `total` is that of the weights.
  PIXMILL_SHARED Pixel<float, Channels> mean(float total) const {
    const float share = 1 / total;
    Pixel<float, Channels> result;
    for (int c = 0; c < Channels; ++c)
      result[c] = KeepsFlat && !std::isnan(common_[c]) ? common_[c] : sum_[c] * share;
    return result;
  }

 private:
  Pixel<float, Channels> sum_{};
  Pixel<float, Channels> common_{};
};

}  // namespace pixmill

// The three-lobed Lanczos window as NPP evaluates it: straight lines between samples 0.01 apart.
// They stray 4e-5 from the curve, which 16-bit pixels show.
#pragma once

#include <numbers>

#include "core/portable.hpp"

namespace pixmill {

struct LanczosTable {
  static constexpr int per_pixel = 100;
  static constexpr int end = 3 * per_pixel;

  float sample[end + 2]{1};

  // Single precision, kept to eight decimals, reproduces NPP's weights bit for bit.
  constexpr LanczosTable() {
    for (int i = 1; i < end; ++i) {
      if (i % per_pixel == 0) continue;
      const float x = static_cast<float>(i) / per_pixel;
      const double scaled = static_cast<double>(sinc(x) * sinc(x / 3)) * 1e8;
      const auto digits = static_cast<int>(scaled + (scaled < 0 ? -0.5 : 0.5));
      sample[i] = static_cast<float>(digits / 1e8);
    }
  }

 private:
  // By its series, since std::sin is not constexpr.
  static constexpr float sinc(float x) {
    const double angle = static_cast<float>(std::numbers::pi * x);
    double term = 1;
    double sum = 1;
    for (int n = 2; n < 60; n += 2) {
      term *= -angle * angle / (n * (n + 1));
      sum += term;
    }
    return static_cast<float>(sum);
  }
};

inline constexpr LanczosTable lanczos_table;

// For a distance from 0 to 3.
PIXMILL_SHARED float lanczos_at(float distance) {
  static constexpr LanczosTable table = lanczos_table;  // a copy that device code can reach
  const float place = distance * LanczosTable::per_pixel;
  const auto i = static_cast<int>(place);
  const float rise = table.sample[i + 1] - table.sample[i];
  return std::fma(place - static_cast<float>(i), rise, table.sample[i]);
}

}  // namespace pixmill

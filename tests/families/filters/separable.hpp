// Taps that serve both across and down.
#pragma once

#include <cmath>
#include <numeric>

#include "families/windows.hpp"

namespace harness {

inline Numbers summing_to_one(Numbers taps) {
  const double sum = std::accumulate(taps.begin(), taps.end(), 0.0);
  for (double& tap : taps) tap /= sum;
  return taps;
}

// Sets nFilterTaps and pKernel, which is lopsided, and gives the radius.
inline int draw_separable_taps(Draft& draft, const std::vector<Numbers>& counts) {
  Numbers taps(static_cast<std::size_t>(draft.choose("nFilterTaps", counts)[0]));
  for (double& tap : taps) tap = draft.random.real(0.1, 1);
  draft.add_table("pKernel", summing_to_one(taps));
  return static_cast<int>(taps.size()) / 2;
}

inline Numbers numbers_of(const Array& array) {
  Numbers numbers(array.count());
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = array[i];
  return numbers;
}

// Of `pixel(dx, dy)` around the middle. In float, down each column and then across.
template <class Pixel>
float separable_sum(const Numbers& taps, Pixel pixel) {
  const int radius = static_cast<int>(taps.size()) / 2;
  float sum = 0;
  for (int j = -radius; j <= radius; ++j) {
    float column = 0;
    for (int i = -radius; i <= radius; ++i) {
      column =
          std::fmaf(static_cast<float>(pixel(j, i)), static_cast<float>(taps[i + radius]), column);
    }
    sum = std::fmaf(column, static_cast<float>(taps[j + radius]), sum);
  }
  return sum;
}

}  // namespace harness

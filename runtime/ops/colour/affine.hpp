// The one order in which the colour ops sum their products. It is NPP's, and after truncation
// another order changes about one pixel in ten thousand.
#pragma once

#include "core/half.hpp"
#include "core/view.hpp"

namespace pixmill {

using Bytes = Pixel<Npp8u, 3>;
using Floats = Pixel<float, 3>;

template <int N>
PIXMILL_SHARED float dot(Pixel<float, N> weights, Pixel<float, N> x) {
  if constexpr (N == 1) {
    return weights[0] * x[0];
  } else {
    float sum = std::fma(weights[0], x[0], weights[1] * x[1]);
    for (int c = 2; c < N; ++c) sum = std::fma(weights[c], x[c], sum);
    return sum;
  }
}

// A row of a matrix, and what is added to it.
template <int N>
struct AffineRow {
  Pixel<float, N> weights;
  float offset;

  PIXMILL_SHARED float operator()(Pixel<float, N> x) const {
    return N == 1 ? std::fma(weights[0], x[0], offset) : dot(weights, x) + offset;
  }
};

// std::fmax and std::fmin, which are one instruction on the GPU but keep a CPU's loop from
// vectorising. Only `a` may be NaN.
#ifdef __CUDA_ARCH__
PIXMILL_SHARED float larger(float a, float b) { return std::fmax(a, b); }
PIXMILL_SHARED float smaller(float a, float b) { return std::fmin(a, b); }
#else
PIXMILL_SHARED float larger(float a, float b) { return a > b ? a : b; }
PIXMILL_SHARED float smaller(float a, float b) { return a < b ? a : b; }
#endif

PIXMILL_SHARED Bytes truncated(float a, float b, float c) {
  return {truncate<Npp8u>(a), truncate<Npp8u>(b), truncate<Npp8u>(c)};
}

// From bytes to the range 0 to 1, and back.
inline constexpr float per_byte = 1.0F / 255;

PIXMILL_SHARED Floats normalised(Floats bytes) {
  return {bytes[0] * per_byte, bytes[1] * per_byte, bytes[2] * per_byte};
}

PIXMILL_SHARED Bytes quantised(float a, float b, float c) {
  return truncated(a * 255, b * 255, c * 255);
}

}  // namespace pixmill

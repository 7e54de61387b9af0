// One channel from three or four.
#pragma once

#include "core/operands.hpp"
#include "core/status.hpp"
#include "ops/colour/affine.hpp"

namespace pixmill {

inline constexpr Floats bt601_luma{0.299F, 0.587F, 0.114F};

template <class T, int N>
struct WeightedGrey {
  Pixel<float, N> weights;

  explicit WeightedGrey(Value<Floats> weights) : weights(weights.value) {}
  explicit WeightedGrey(Pointer<const float> given) {
    for (int c = 0; c < N; ++c) weights[c] = given.data[c];
  }

  PIXMILL_SHARED Pixel<T, 1> operator()(Pixel<float, N> pixel) const {
    return {round_half_away<T>(finite<T>(dot(weights, pixel)))};
  }
};

// Integers are scaled so that the result keeps their range; floats are not.
template <class T>
struct GradientGrey {
  NppiNorm norm;

  explicit GradientGrey(Value<NppiNorm> given) : norm(given.value) {
    if (norm != nppiNormInf && norm != nppiNormL1 && norm != nppiNormL2) {
      fail(NPP_BAD_ARGUMENT_ERROR, "%s = %d is no NppiNorm", given.name, norm);
    }
  }

  PIXMILL_SHARED Pixel<T, 1> operator()(Floats pixel) const {
    constexpr float scale = std::is_integral_v<T> ? 1.0F / 3 : 1;
    if (norm == nppiNormL2) return {truncate<T>(std::sqrt(dot(pixel, pixel) * scale))};
    if (norm == nppiNormL1) return {truncate<T>((pixel[0] + pixel[1] + pixel[2]) * scale)};
    return {truncate<T>(greater(greater(pixel[0], pixel[1]), pixel[2]))};
  }
};

}  // namespace pixmill

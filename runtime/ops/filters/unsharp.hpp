#pragma once

#include "core/scratch.hpp"
#include "core/status.hpp"
#include "ops/filters/line_op.hpp"
#include "ops/filters/profile.hpp"

namespace pixmill {

// A radius of 0 reaches as far as the bell curve could change a pixel of type T.
template <class T>
int unsharp_radius(Value<float> radius, Value<float> sigma) {
  constexpr int longest = Aperture::longest_side / 2;
  for (const Value<float>& given : {radius, sigma}) {
    if (!(given.value >= 0 && given.value <= longest)) {
      fail(NPP_SIZE_ERROR, "%s = %g is not from 0 to %d", given.name, given.value, longest);
    }
  }
  if (radius.value > 0) return static_cast<int>(std::ceil(radius.value));
  const double least_weight = std::integral<T> ? 1.0 / highest<T> : 1e-12;
  const double peak = std::numbers::inv_sqrtpi / std::numbers::sqrt2 / sigma.value;
  const double reach = sigma.value * std::sqrt(2 * std::log(peak / least_weight));
  if (reach >= longest + 1)
    fail(NPP_SIZE_ERROR, "%s = %g reaches past %d pixels", sigma.name, sigma.value, longest);
  return reach >= 1 ? static_cast<int>(reach) : 1;
}

template <class T>
class Unsharp : public LineOp<T, T> {
 public:
  static constexpr bool wants_middle = true;

  // The kernel works its weights out, and needs no scratch for them.
  Unsharp(Value<float> radius, Value<float> sigma, Value<float> amount, Value<float> threshold,
          Pointer<Npp8u> /*scratch*/)
      : LineOp<T, T>(Aperture::centred(2 * unsharp_radius<T>(radius, sigma) + 1)),
        profile_(Profile::bell(this->window().width / 2, sigma.value)),
        amount_(amount.value),
        threshold_(threshold.value * (std::integral<T> ? highest<T> : 1) / 2) {}

  template <class Team, class Body>
  PIXMILL_SHARED static void with_sum_type(Team /*team*/, Body body) {
    body(float{});
  }

  PIXMILL_SHARED float weight(int i) const { return profile_[i]; }
  PIXMILL_SHARED static float level(float sum) { return sum; }

  PIXMILL_SHARED T finish(float blurred, T pixel) const {
    const auto value = widen<float>(pixel);
    const float detail = value - blurred;
    // Rounding errors would otherwise truncate some flat areas to one less.
    const bool is_flat = std::integral<T> && std::fabs(detail) <= std::fabs(value) * 0x1p-20F;
    return is_flat || std::fabs(detail) < threshold_
               ? pixel
               : truncate<T>(std::fma(amount_, detail, value));
  }

 private:
  Profile profile_;
  float amount_, threshold_;
};

inline void unsharp_scratch(Value<float> radius, Value<float> sigma, Pointer<int> bytes) {
  unsharp_radius<float>(radius, sigma);
  *bytes.data = token_scratch_bytes;
}

}  // namespace pixmill

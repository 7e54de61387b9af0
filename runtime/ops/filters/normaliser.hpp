// From a filter's sum to the number that is truncated into its result.
#pragma once

#include "core/operands.hpp"
#include "core/rounding.hpp"
#include "core/status.hpp"

namespace pixmill {

inline bool is_to_nearest(Value<PixmillRounding> rounding) {
  if (static_cast<unsigned>(rounding.value) > PIXMILL_ROUND_NEAREST) {
    fail(NPP_ROUND_MODE_NOT_SUPPORTED_ERROR, "%s = %d is no rounding", rounding.name,
         rounding.value);
  }
  return rounding.value == PIXMILL_ROUND_NEAREST;
}

struct Normaliser {
  float factor = 1;
  float nudge = 0;  // away from zero, and for integer results alone

  // To nearest with ties toward zero, for divisors below 50.
  static Normaliser rounding(int divisor) { return {1.0F / static_cast<float>(divisor), 0.49F}; }

  template <class Result, std::floating_point Sum>
  PIXMILL_SHARED Sum level(Sum sum) const {
    if constexpr (std::unsigned_integral<Result>) {
      return std::fma(sum, factor, nudge);
    } else if constexpr (std::integral<Result>) {
      return std::fma(sum, factor, std::copysign(nudge, sum));
    } else {
      return sum * factor;
    }
  }
};

}  // namespace pixmill

// From a filter's sum to the number that is truncated into its result.
#pragma once

#include "core/rounding.hpp"

namespace pixmill {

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

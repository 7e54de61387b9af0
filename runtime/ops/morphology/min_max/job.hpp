// The least or greatest of each window, in one pass or several.
//
// The op's constructor checks everything, and its `passes(run)` calls `run` with each in turn.
#pragma once

#include "core/op_job.hpp"
#include "core/rounding.hpp"
#include "core/sliding.hpp"

namespace pixmill {

// Which of two values a pass keeps. A float's -0 is less than its 0, and a NaN `value` never wins.
template <class T, bool Greatest>
struct Choice {
  static constexpr bool greatest = Greatest;
  // The result of an empty window, and so the most that an infinity can lose by.
  static constexpr T start = Greatest ? lowest<T> : highest<T>;

  static T of(T best, T value) {
    if constexpr (std::floating_point<T>) {
      using Bits = std::conditional_t<sizeof(T) == 4, Npp32u, Npp64u>;
      const auto a = __builtin_bit_cast(Bits, best);
      const auto b = __builtin_bit_cast(Bits, value);
      if (value == best) return __builtin_bit_cast(T, Greatest ? a & b : a | b);
    }
    return Greatest ? greater(best, value) : lesser(best, value);
  }
};

enum class Ending { as_is, less_other, other_less };

// A mask of bytes says which pixels take part, and null means all. Any other holds heights, which
// are added to them.
template <class T, class Mask>
struct ExtremumPass : Sliding<T> {
  static constexpr bool is_flat = std::same_as<Mask, Npp8u>;

  bool greatest;
  const Mask* mask;
  Ending ending = Ending::as_is;
  View<const T> other{};

  template <class Body>
  void with_choice(Body body) const {
    greatest ? body(Choice<T, true>{}) : body(Choice<T, false>{});
  }
};

template <class T>
PIXMILL_SHARED T saturated_difference(T a, T b) {
  if constexpr (std::integral<T>) {
    return saturate<T>(int{a} - int{b});
  } else {
    return a - b;
  }
}

// No higher one could change a byte any further.
PIXMILL_SHARED int byte_height(Npp32s height) { return clamped(height, -255, 255); }

template <class Op>
struct MinMaxJob : OpJob<Op> {
  using OpJob<Op>::OpJob;
};

}  // namespace pixmill

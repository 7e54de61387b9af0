#pragma once

#include "core/operands.hpp"
#include "core/rounding.hpp"

namespace pixmill {

// One summed-area table, of the pixels' first or second powers.
template <class Out, int Power>
struct SummedArea {
  using Result = Out;
  // 32s wraps round; the floating-point tables are exact until finish().
  using Sum = std::conditional_t<std::integral<Out>, Npp32u, Npp64u>;
  Out initial;

  PIXMILL_SHARED static Npp32u term(Npp8u pixel) { return Power == 1 ? pixel : pixel * pixel; }

  PIXMILL_SHARED Out finish(Sum sum) const {
    if constexpr (std::integral<Out>) {
      return static_cast<Out>(sum + static_cast<Sum>(initial));
    } else {
      return static_cast<Out>(static_cast<double>(sum) + initial);
    }
  }
};

template <class Out>
struct Integral {
  SummedArea<Out, 1> first;

  explicit Integral(Value<Out> initial) : first{initial.value} {}
};

template <class Out, class Squares>
struct SqrIntegral {
  SummedArea<Out, 1> first;
  SummedArea<Squares, 2> second;

  SqrIntegral(Value<Out> initial, Value<Squares> initial_square)
      : first{initial.value}, second{initial_square.value} {}
};

}  // namespace pixmill

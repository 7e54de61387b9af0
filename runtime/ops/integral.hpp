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

template <class Sums, class Squares, class Out>
class RectStdDev {
 public:
  using First = Sums;
  using Second = Squares;
  using Result = Out;

  explicit RectStdDev(NppiSize rectangle, Value<int> scale_factor = {"", 0})
      : area_(static_cast<double>(rectangle.width) * rectangle.height),
        squared_area_(area_ * area_),
        reciprocal_(1 / squared_area_),
        scale_(scale_multiplier(scale_factor.value)) {}

  // Each argument holds the top left, top right, bottom left and bottom right entry.
  PIXMILL_SHARED Out operator()(Pixel<Sums, 4> sums, Pixel<Squares, 4> squares) const {
    const double sum = inside<Npp32s>(sums);
    const double variance = per_squared_area(inside<Npp32u>(squares) * area_ - sum * sum);
    const double deviation = std::sqrt(greater(0.0, variance));
    return round_to_even<Out>(std::integral<Out> ? std::trunc(deviation) * scale_ : deviation);
  }

 private:
  // One correction makes a product with the reciprocal round as the much slower quotient does.
  PIXMILL_SHARED double per_squared_area(double value) const {
    const double estimate = value * reciprocal_;
    return std::fma(std::fma(-estimate, squared_area_, value), reciprocal_, estimate);
  }

  // Integer tables may have wrapped round; differences in 32 bits undo that.
  template <class Wrapped, class T>
  PIXMILL_SHARED static double inside(Pixel<T, 4> corner) {
    using Wide = std::conditional_t<std::integral<T>, Npp32u, double>;
    const Wide sum = Wide(corner[3]) - Wide(corner[1]) - Wide(corner[2]) + Wide(corner[0]);
    return static_cast<std::conditional_t<std::integral<T>, Wrapped, double>>(sum);
  }

  double area_;
  double squared_area_;
  double reciprocal_;
  double scale_;
};

}  // namespace pixmill

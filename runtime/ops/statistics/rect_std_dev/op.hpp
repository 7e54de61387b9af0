#pragma once

#include "core/operands.hpp"
#include "core/rounding.hpp"

namespace pixmill {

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

// exp, log, atan, atan2 and cbrt to within two units in the last place. They are written out
// because the GPU's and the C library's differ in their last bits.
#pragma once

#include <bit>
#include <numbers>

#include "core/rounding.hpp"

namespace pixmill::elementary {

template <std::floating_point F>
struct Real {
  static constexpr bool is_single = sizeof(F) == 4;
  using Bits = std::conditional_t<is_single, Npp32s, Npp64s>;
  static constexpr int fraction_bits = std::numeric_limits<F>::digits - 1;
  static constexpr int bias = std::numeric_limits<F>::max_exponent - 1;
  // The first part is short enough for its product with any exponent to be exact.
  static constexpr F ln2_high = 0x1.62E4p-1;
  static constexpr F ln2_low = 1.42860682030941723212e-6;

  PIXMILL_SHARED static F power_of_two(int exponent) {
    return std::bit_cast<F>(Bits{exponent + bias} << fraction_bits);
  }
};

constexpr double inverse_factorial(int n) { return n == 0 ? 1 : inverse_factorial(n - 1) / n; }
constexpr double inverse_odd(int n) { return 1.0 / (2 * n + 1); }

// In double, Chebyshev fits of those odd terms need far fewer. They err by under 2^-57.
constexpr double log_fit(int n) {
  constexpr double terms[] = {0.3333333333333335,  0.19999999999949444, 0.14285714313126918,
                              0.11111105544689748, 0.09091446216268435, 0.07665805861027504,
                              0.07308903576708663};
  return terms[n - 1];
}
constexpr double atan_fit(int n) {
  constexpr double terms[] = {0.3333333333333333,  0.1999999999999548,   0.14285714284657894,
                              0.11111111014561013, 0.09090904549884611,  0.07692182535116648,
                              0.06664502215671447, 0.058580687568615106, 0.05085030492810941,
                              0.03921955253255129, 0.019162068915902577};
  return terms[n - 1];
}

// The sum of coefficient(n) · x^(n − First), for n from First to Last.
template <double (*coefficient)(int), int First, int Last, class F>
PIXMILL_SHARED F series(F x) {
  constexpr auto first = static_cast<F>(coefficient(First));
  if constexpr (First == Last) {
    return first;
  } else {
    return std::fma(series<coefficient, First + 1, Last>(x), x, first);
  }
}

// NaN gives 0.
template <class F>
PIXMILL_SHARED F exp(F x) {
  using R = Real<F>;
  constexpr F reach = R::is_single ? 110 : 750;
  x = x > -reach ? lesser(x, reach) : -reach;
  // The sum has no fraction, and holds the whole number in its low bits.
  constexpr F rounder = F{1.5} / std::numeric_limits<F>::epsilon();
  const F biased = x * std::numbers::log2e_v<F> + rounder;
  const F twos = biased - rounder;
  const F rest = std::fma(twos, -R::ln2_low, std::fma(twos, -R::ln2_high, x));
  const F power = series<inverse_factorial, 0, (R::is_single ? 7 : 13)>(rest);
  // In two steps, since the whole may be beyond a float's exponent.
  const auto whole = static_cast<int>(std::bit_cast<typename R::Bits>(biased) -
                                      std::bit_cast<typename R::Bits>(rounder));
  return power * R::power_of_two(whole >> 1) * R::power_of_two(whole - (whole >> 1));
}

// A positive normal number as (1 + f) · 2^twos, where f is least. log(1 + f) is 2 atanh(s).
template <class F>
struct Reduced {
  F twos, f, s;

  PIXMILL_SHARED explicit Reduced(F x) {
    using R = Real<F>;
    using Bits = typename R::Bits;
    constexpr auto root_of_half = std::bit_cast<Bits>(std::numbers::sqrt2_v<F> / 2);
    const Bits exponent = (std::bit_cast<Bits>(x) - root_of_half) >> R::fraction_bits;
    twos = static_cast<F>(static_cast<int>(exponent));
    f = std::bit_cast<F>(std::bit_cast<Bits>(x) - (exponent << R::fraction_bits)) - 1;
    s = divide(f, 2 + f);
  }
};

// Of a positive normal number, times 2^twos.
template <class F>
PIXMILL_SHARED F log_of_normal(F x, F twos = 0) {
  using R = Real<F>;
  const auto [own_twos, f, s] = Reduced<F>(x);
  // 2 atanh(s) = f − s · (f − tail)
  const F tail = 2 * (s * s) *
                 (R::is_single ? series<inverse_odd, 1, 4>(s * s) : series<log_fit, 1, 7>(s * s));
  twos += own_twos;
  return std::fma(twos, R::ln2_high, std::fma(twos, R::ln2_low, std::fma(s, tail - f, f)));
}

template <class F>
PIXMILL_SHARED F log(F x) {
  const bool is_tiny = x < std::numeric_limits<F>::min();
  const F result = log_of_normal<F>(std::fabs(is_tiny ? x * 0x1p64F : x), is_tiny ? -64 : 0);
  if (x > 0) return x > highest<F> ? x : result;
  return x == 0 ? -INFINITY : NAN;
}

// Up to the tangent of π/8.
template <class F>
PIXMILL_SHARED F small_atan(F t) {
  const F tail =
      Real<F>::is_single ? series<inverse_odd, 1, 8>(-(t * t)) : series<atan_fit, 1, 11>(-(t * t));
  return std::fma(-(t * t) * t, tail, t);
}

template <class F>
PIXMILL_SHARED F atan(F x) {
  constexpr F tan_of_eighth = std::numbers::sqrt2_v<F> - 1;
  // Past this the angle stays the same, and divide() is safe before it.
  constexpr F far = 0x1p60;
  const F size = std::fabs(x) > far ? far : std::fabs(x);
  // The nearest of 0, π/4 and π/2, and the tangent of what remains.
  const int quarters = (size > tan_of_eighth ? 1 : 0) + (size > tan_of_eighth + 2 ? 1 : 0);
  const F above = quarters == 2 ? -1 : size - static_cast<F>(quarters);
  const F below = quarters == 0 ? 1 : size + static_cast<F>(2 - quarters);
  const F rest = small_atan(divide(above, below));
  return std::copysign(std::fma(static_cast<F>(quarters), std::numbers::pi_v<F> / 4, rest), x);
}

// The angle of (x, y), which is 0 for the origin.
PIXMILL_SHARED float atan2(float y, float x) {
  constexpr float pi = std::numbers::pi_v<float>;
  const float small = lesser(std::fabs(x), std::fabs(y));
  const float large = greater(std::fabs(x), std::fabs(y));
  // The tangent of what remains from the nearer of an axis and a diagonal. Where that is 0, the
  // GPU's division would take a slow branch.
  const bool is_diagonal = small > (std::numbers::sqrt2_v<float> - 1) * large;
  const float above = is_diagonal ? small - large : small;
  const float quotient = (above == 0 ? 1 : above) / (is_diagonal ? small + large : large);
  float angle = small_atan(above == 0 ? 0 : quotient) + (is_diagonal ? pi / 4 : 0);
  if (std::fabs(y) > std::fabs(x)) angle = pi / 2 - angle;
  return std::copysign(x < 0 ? pi - angle : angle, y);
}

PIXMILL_SHARED float cbrt(float x) {
  const float size = std::fabs(x);
  // A cube that brings the number away from the ends of the range.
  const float cube = size * (size < 1 ? 0x1p48F : 0x1p-48F);
  // Less a third of the exponent is within 4% of 1 / root. Each step of Newton's squares the error.
  float inverse = std::bit_cast<float>(0x54A2FA8CU - std::bit_cast<Npp32u>(cube) / 3);
  constexpr float third = 1.0F / 3;
  for (int step = 0; step < 2; ++step) {
    inverse *= std::fma(cube * inverse * -third, inverse * inverse, 4 * third);
  }
  float root = cube * inverse * inverse;
  root = std::fma(std::fma(root * root, -root, cube), inverse * inverse * third, root);
  root *= size < 1 ? 0x1p-16F : 0x1p16F;
  return size > 0 && size <= highest<float> ? std::copysign(root, x) : x;
}

}  // namespace pixmill::elementary

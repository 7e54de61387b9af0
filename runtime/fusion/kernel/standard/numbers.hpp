// From <limits>, <cmath>, <cstring>, <bit>, <numbers> and <algorithm>.
#pragma once

#ifdef __CUDACC_RTC__
#include "fusion/kernel/standard/traits.hpp"

// clang-format off
#define INFINITY __builtin_bit_cast(float, 0x7F800000)
#define NAN __builtin_bit_cast(float, 0x7FC00000)

namespace std {

using ::abs, ::ceil, ::copysign, ::fabs, ::floor, ::fma, ::fmax, ::fmin, ::fmod, ::frexp, ::ldexp;
using ::isfinite, ::isinf, ::isnan, ::signbit, ::lrint, ::lround, ::nextafter, ::nearbyint, ::rint;
using ::round, ::trunc, ::sqrt, ::cbrt, ::hypot, ::exp, ::exp2, ::log, ::log2, ::log10, ::pow;
using ::sin, ::cos, ::tan, ::asin, ::acos, ::atan, ::atan2, ::tanh, ::memcpy, ::memset;

template <class T> struct numeric_limits {
  static constexpr T max() {
    return is_signed_v<T> ? T(make_unsigned_t<T>(-1) >> 1) : T(-1);
  }
  static constexpr T lowest() { return is_signed_v<T> ? -max() - 1 : 0; }
  static constexpr T min() { return lowest(); }
  static constexpr T infinity() { return 0; }
  static constexpr int digits = 8 * sizeof(T) - is_signed_v<T>;
};

template <floating_point T> struct numeric_limits<T> {
  static constexpr bool is_float = sizeof(T) == 4;
  static constexpr T max() { return is_float ? 0x1.FFFFFEp127 : 0x1.FFFFFFFFFFFFFp1023; }
  static constexpr T lowest() { return -max(); }
  static constexpr T min() { return is_float ? 0x1p-126 : 0x1p-1022; }
  static constexpr T epsilon() { return is_float ? 0x1p-23 : 0x1p-52; }
  static constexpr T infinity() { return INFINITY; }
  static constexpr T quiet_NaN() { return NAN; }
  static constexpr int digits = is_float ? 24 : 53;
  static constexpr int max_exponent = is_float ? 128 : 1024;
};

template <class To, class From> constexpr To bit_cast(const From& from) {
  return __builtin_bit_cast(To, from);
}
template <class T> constexpr int bit_width(T value) { return value == 0 ? 0 : 1 + bit_width(value >> 1); }
template <class T> constexpr int countr_zero(T value) { return bit_width(value & -value) - 1; }

namespace numbers {
template <class T> inline constexpr T pi_v = 3.141592653589793238462643383279502884;
template <class T> inline constexpr T ln2_v = 0.693147180559945309417232121458176568;
template <class T> inline constexpr T log2e_v = 1.442695040888963407359924681001892137;
template <class T> inline constexpr T log10e_v = 0.434294481903251827651128918916605082;
template <class T> inline constexpr T sqrt2_v = 1.414213562373095048801688724209698079;
inline constexpr double pi = pi_v<double>, ln2 = ln2_v<double>, log2e = log2e_v<double>;
inline constexpr double log10e = log10e_v<double>, sqrt2 = sqrt2_v<double>;
inline constexpr double inv_sqrtpi = 0.564189583547756286948079451560772586;
}  // namespace numbers

template <class T> constexpr T min(T a, T b) { return b < a ? b : a; }
template <class T> constexpr T max(T a, T b) { return a < b ? b : a; }
template <class T> constexpr T clamp(T value, T low, T high) { return min(max(value, low), high); }
template <class T> constexpr T min(initializer_list<T> values) {
  T best = *values.begin();
  for (const T& value : values) best = min(best, value);
  return best;
}
template <class T> constexpr T max(initializer_list<T> values) {
  T best = *values.begin();
  for (const T& value : values) best = max(best, value);
  return best;
}
template <class From, class To> constexpr void copy_n(From from, size_t count, To to) {
  for (size_t i = 0; i < count; ++i) to[i] = from[i];
}

}  // namespace std
// clang-format on
#endif

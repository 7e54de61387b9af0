// All rounding and saturation. Each function gives the same bits on both back ends.
#pragma once

#include <cmath>
#include <concepts>
#include <limits>
#include <utility>

#include "core/portable.hpp"

namespace pixmill {

template <class T>
inline constexpr T lowest = std::numeric_limits<T>::lowest();
template <class T>
inline constexpr T highest = std::numeric_limits<T>::max();

// In a fused kernel the next op widens it again, which then takes no instruction.
template <std::integral To>
PIXMILL_SHARED To as_known_to_fit(int value) {
#ifdef PIXMILL_FUSING
  __builtin_assume(value >= lowest<To> && value <= highest<To>);
#endif
  return static_cast<To>(value);
}

#ifdef PIXMILL_CHAINS_ANY_OPS
// If a later stage asks whether a saturating minimum equals its limit, ptxas 13.0 takes the answer
// from that instruction, and gets the opposite. So the limits lie where it cannot see them.
[[maybe_unused]] static __constant__ int hidden_limits[] = {highest<Npp8u>, highest<Npp16u>};
#endif

#ifdef __CUDA_ARCH__
// In one instruction, where the compiler would take two.
template <std::unsigned_integral To>
__device__ int between_zero_and_highest(int value) {
#ifdef PIXMILL_CHAINS_ANY_OPS
  return __vimin_s32_relu(value, hidden_limits[sizeof(To) - 1]);
#else
  return __vimin_s32_relu(value, highest<To>);
#endif
}
#endif

template <std::integral To, std::integral From>
PIXMILL_SHARED constexpr To saturate(From value) {
  constexpr From low = std::cmp_less(lowest<From>, lowest<To>) ? From(lowest<To>) : lowest<From>;
  constexpr From high =
      std::cmp_less(highest<To>, highest<From>) ? From(highest<To>) : highest<From>;
#ifdef PIXMILL_FUSING
  if constexpr (std::unsigned_integral<To> && sizeof(To) < sizeof(int) && std::same_as<From, int>) {
    if (!__builtin_is_constant_evaluated())
      return as_known_to_fit<To>(between_zero_and_highest<To>(value));
  }
#endif
  return static_cast<To>(clamped(value, low, high));
}

#ifdef __CUDA_ARCH__
// One instruction. A cast would convert to 32 bits, and clamping that takes two more.
template <class To>
__device__ To truncate_narrow(float value) {
  int result;
  if constexpr (std::same_as<To, Npp8u>) asm("cvt.rzi.u8.f32 %0, %1;" : "=r"(result) : "f"(value));
  if constexpr (std::same_as<To, Npp8s>) asm("cvt.rzi.s8.f32 %0, %1;" : "=r"(result) : "f"(value));
  if constexpr (std::same_as<To, Npp16u>)
    asm("cvt.rzi.u16.f32 %0, %1;" : "=r"(result) : "f"(value));
  if constexpr (std::same_as<To, Npp16s>)
    asm("cvt.rzi.s16.f32 %0, %1;" : "=r"(result) : "f"(value));
  return as_known_to_fit<To>(result);
}

template <class To>
__device__ To round_narrow(float value) {
  int result;
  if constexpr (std::same_as<To, Npp8u>) asm("cvt.rni.u8.f32 %0, %1;" : "=r"(result) : "f"(value));
  if constexpr (std::same_as<To, Npp8s>) asm("cvt.rni.s8.f32 %0, %1;" : "=r"(result) : "f"(value));
  if constexpr (std::same_as<To, Npp16u>)
    asm("cvt.rni.u16.f32 %0, %1;" : "=r"(result) : "f"(value));
  if constexpr (std::same_as<To, Npp16s>)
    asm("cvt.rni.s16.f32 %0, %1;" : "=r"(result) : "f"(value));
  return as_known_to_fit<To>(result);
}
#else
// A float's bits, which order as its magnitude does, or else 0. Given a clamp of floats or a
// choice, GCC 12 converts first and chooses last, in up to three times the vector instructions.
inline int bits_if(bool counts, float value) {
  return __builtin_bit_cast(int, value) & -static_cast<int>(counts);
}

template <class To>
To truncate_narrow(float value) {
  constexpr int limit =
      __builtin_bit_cast(int, static_cast<float>(greater<int>(highest<To>, -lowest<To>)));
  const int bits = bits_if(std::signed_integral<To> ? !std::isnan(value) : value > 0, value);
  if constexpr (std::unsigned_integral<To>) {
    return static_cast<To>(static_cast<int>(__builtin_bit_cast(float, lesser(bits, limit))));
  } else {
    const int limited = (bits & lowest<int>) | lesser(bits & highest<int>, limit);
    return static_cast<To>(
        lesser<int>(static_cast<int>(__builtin_bit_cast(float, limited)), highest<To>));
  }
}
#endif

// Toward zero and saturated, with NaN giving 0. A floating-point To just takes the value.
template <class To, std::floating_point From>
PIXMILL_SHARED To truncate(From value) {
  if constexpr (std::floating_point<To>) {
    return static_cast<To>(value);
  } else if constexpr (sizeof(To) < sizeof(int)) {
#ifdef __CUDA_ARCH__
    return sizeof(From) == 4 ? truncate_narrow<To>(value) : saturate<To>(truncate<int>(value));
#else
    if constexpr (std::same_as<From, float>) return truncate_narrow<To>(value);
    return static_cast<To>(std::isnan(value) ? 0 : clamped<From>(value, lowest<To>, highest<To>));
#endif
  } else {
#ifdef __CUDA_ARCH__
    // The GPU's conversion saturates by itself, and from float to 32 bits it zeroes NaN too.
    return sizeof(From) + sizeof(To) == 8 || !std::isnan(value) ? static_cast<To>(value) : 0;
#else
    if (value >= static_cast<From>(highest<To>)) return highest<To>;
    if (value <= static_cast<From>(lowest<To>)) return lowest<To>;
    return std::isnan(value) ? 0 : static_cast<To>(value);
#endif
  }
}

// To nearest with ties to even, and saturated.
template <class To, std::floating_point From>
PIXMILL_SHARED To round_to_even(From value) {
#ifdef __CUDA_ARCH__
  if constexpr (sizeof(To) < sizeof(int) && sizeof(From) == 4) return round_narrow<To>(value);
  if constexpr (std::same_as<From, double> && (sizeof(To) < sizeof(int) || std::same_as<To, int>))
    return std::isnan(value) ? 0 : saturate<To>(__double2int_rn(value));
#endif
  return truncate<To>(std::floating_point<To> ? value : std::rint(value));
}

// Clamped to [0, 1], with NaN giving 0.
PIXMILL_SHARED float unit_interval(float value) {
#ifdef __CUDA_ARCH__
  return __saturatef(value);
#else
  const int bits = bits_if(value > 0, value);
  return __builtin_bit_cast(float, lesser(bits, __builtin_bit_cast(int, 1.0F)));
#endif
}

// The integer nearest a product from 0 to 2^22, which adding 2^23 leaves in a float's low bits.
PIXMILL_SHARED int nearest_index(float a, float b) {
  const float biased = std::fma(a, b, 0x1p23F);
  int bits = 0;
  memcpy(&bits, &biased, sizeof bits);
  return bits - 0x4B000000;
}

// From a pixel to the type that an op computes in.
template <class To, class From>
PIXMILL_SHARED To widen(From value) {
  return static_cast<To>(value);
}

template <class T>
PIXMILL_SHARED T multiply_add(T a, T b, T addend) {
  if constexpr (std::floating_point<T>) {
    return std::fma(a, b, addend);
  } else {
    return a * b + addend;
  }
}

// A whole half would carry the float just below 0.5 up to 1.
inline constexpr float under_half = 0x1.FFFFFEp-2F;

// To nearest with ties away from zero, and saturated. A floating-point To just takes the value.
template <class To>
PIXMILL_SHARED To round_half_away(float value) {
  if constexpr (std::integral<To>)
    value += std::signed_integral<To> ? std::copysign(under_half, value) : under_half;
  return truncate<To>(value);
}

// Where To is float, infinities become its largest values. NaN stays.
template <class To>
PIXMILL_SHARED float finite(float value) {
  return std::same_as<To, float> ? clamped(value, lowest<float>, highest<float>) : value;
}

// `a / b` without the GPU's branch for numbers near the ends of float's range, so neither they nor
// the quotient may be there. Anything over 0 is NaN.
PIXMILL_SHARED float divide(float a, float b) {
#ifdef __CUDA_ARCH__
  float inverse;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(b));
  inverse = std::fma(std::fma(-b, inverse, 1.0F), inverse, inverse);
  const float estimate = a * inverse;
  return std::fma(std::fma(-b, estimate, a), inverse, estimate);
#else
  return b == 0 ? NAN : a / b;
#endif
}

// The same for doubles, whose branch the GPU takes for every zero too.
PIXMILL_SHARED double divide(double a, double b) {
#ifdef __CUDA_ARCH__
  double inverse;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(inverse) : "d"(b));
  const double error = std::fma(-b, inverse, 1.0);
  inverse = std::fma(std::fma(error, error, error), inverse, inverse);
  inverse = std::fma(std::fma(-b, inverse, 1.0), inverse, inverse);
  const double estimate = a * inverse;
  return std::fma(std::fma(-b, estimate, a), inverse, estimate);
#else
  return b == 0 ? NAN : a / b;
#endif
}

// Two roundings at most, and none below 2^53.
PIXMILL_SHARED double to_double(Npp128u value) {
  return std::fma(static_cast<double>(static_cast<Npp64u>(value >> 64)), 0x1p64,
                  static_cast<double>(static_cast<Npp64u>(value)));
}

// 2^-scale_factor. Past the limit every 64-bit result is already zero or saturated.
inline double scale_multiplier(int scale_factor) {
  constexpr int limit = 128;
  return std::ldexp(1.0, -clamped(scale_factor, -limit, limit));
}

}  // namespace pixmill

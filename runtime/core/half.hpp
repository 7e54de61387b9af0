// widen() and truncate() for Npp16f. As for any floating-point type, the latter rounds to nearest.
#pragma once

#include "core/rounding.hpp"

namespace pixmill {

template <std::same_as<float> To>
PIXMILL_SHARED To widen(Npp16f half) {
  float value = 0;
#ifdef __CUDA_ARCH__
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(half.fp16));
#else
  const auto given = static_cast<Npp16u>(half.fp16);
  const bool is_finite = (given & 0x7C00) != 0x7C00;
  const Npp32u bits =
      (given & 0x8000U) << 16 | (given & 0x7FFFU) << 13 | (is_finite ? 0 : 0x7F800000);
  std::memcpy(&value, &bits, sizeof value);
  value *= 0x1p112F;  // The difference of the exponents' biases, which also mends subnormals.
#endif
  return value;
}

template <std::same_as<Npp16f> To>
PIXMILL_SHARED To truncate(float value) {
  Npp16f half{};
#ifdef __CUDA_ARCH__
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(half.fp16) : "f"(value));
#else
  Npp32u bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  const Npp32u sign = bits >> 16 & 0x8000;
  const Npp32u magnitude = bits & 0x7FFFFFFF;
  // Adding a half leaves a subnormal's rounded units in the low bits.
  const float small = (value < 0 ? -value : value) + 0.5F;
  std::memcpy(&bits, &small, sizeof bits);
  const Npp32u normal = (magnitude - 0x38000000 + 0xFFF + (magnitude >> 13 & 1)) >> 13;
  const Npp32u rounded = magnitude < 0x38800000 ? bits & 0x7FF : lesser(normal, 0x7C00U);
  half.fp16 = static_cast<short>(value == value ? sign | rounded : 0x7FFF);
#endif
  return half;
}

// widen(). From a narrow integer to a float, that is an instruction of a quarter the rate on a GPU.
template <class To, class From>
PIXMILL_SHARED To widen_as_int(From value) {
  if constexpr (std::same_as<To, From>) {
    return value;
  } else if constexpr (std::same_as<To, float> && std::integral<From> && sizeof(From) < 4) {
    int wide = value;
#ifdef __CUDA_ARCH__
    asm("" : "+r"(wide));
#endif
    return static_cast<float>(wide);
  } else {
    return widen<To>(value);
  }
}

}  // namespace pixmill

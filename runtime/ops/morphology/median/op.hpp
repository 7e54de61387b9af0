#pragma once

#include <concepts>

#include "core/portable.hpp"

namespace pixmill {

template <class T>
struct Median {
  using Pixel = T;
  // Sorts as the pixels do. Among floats -0 is less than 0, and a NaN lies past the infinity of its
  // own sign.
  using Key =
      std::conditional_t<sizeof(T) == 4, Npp32u, std::conditional_t<sizeof(T) == 2, Npp16u, Npp8u>>;
  static constexpr int key_bits = 8 * sizeof(T);

  PIXMILL_SHARED static Key key(T pixel) {
    const auto bits = __builtin_bit_cast(Key, pixel);
    return bits ^ flipped(bits);
  }

  PIXMILL_SHARED static T pixel(Key key) {
    return __builtin_bit_cast(T, static_cast<Key>(key ^ flipped(~key)));
  }

  // An integer's half goes toward zero if the odd one of the two would.
  PIXMILL_SHARED static T between(T a, T b) {
    if constexpr (std::integral<T>) {
      return static_cast<T>(a / 2 + b / 2 + (a % 2 + b % 2) / 2);
    } else {
      return static_cast<T>((double{a} + b) / 2);
    }
  }

 private:
  PIXMILL_SHARED static Key flipped([[maybe_unused]] Key bits) {
    constexpr Key sign = std::unsigned_integral<T> ? 0 : Key{1} << (key_bits - 1);
    if constexpr (std::floating_point<T>) {
      return sign | static_cast<Npp32s>(bits) >> 31;
    } else {
      return sign;
    }
  }
};

}  // namespace pixmill

#pragma once

#include "ops/with_constant.hpp"

namespace pixmill {

template <class T>
struct And {
  PIXMILL_SHARED T operator()(T a, T b) const { return a & b; }
};

template <class T>
struct Or {
  PIXMILL_SHARED T operator()(T a, T b) const { return a | b; }
};

template <class T>
struct Xor {
  PIXMILL_SHARED T operator()(T a, T b) const { return a ^ b; }
};

template <class T>
struct Not {
  PIXMILL_SHARED T operator()(T value) const { return static_cast<T>(~value); }
};

template <class T>
struct ShiftLeft {
  PIXMILL_SHARED T operator()(T value, Npp32u count) const {
    const auto bits = static_cast<Npp32u>(value);
    return sizeof(T) == 4 && count > 31 ? 0 : static_cast<T>(bits << lesser(count, 31U));
  }
};

template <class T>
struct ShiftRight {
  PIXMILL_SHARED T operator()(T value, Npp32u count) const {
    return std::same_as<T, Npp32u> && count > 31 ? 0 : static_cast<T>(value >> lesser(count, 31U));
  }
};

template <class T>
using AndC = WithConstant<And<T>>;
template <class T>
using OrC = WithConstant<Or<T>>;
template <class T>
using XorC = WithConstant<Xor<T>>;
template <class T>
using LShiftC = WithConstant<ShiftLeft<T>>;
template <class T>
using RShiftC = WithConstant<ShiftRight<T>>;

}  // namespace pixmill

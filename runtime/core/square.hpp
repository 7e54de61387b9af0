// One channel's values around a pixel, as an op of the window skeleton is given them.
#pragma once

#include "core/portable.hpp"

namespace pixmill {

template <class T, int Side>
struct Square {
  static constexpr int reach = Side / 2;

  T values[Side * Side];  // in row order

  // `dx` pixels right of the middle, and `dy` below it.
  PIXMILL_SHARED T operator()(int dx, int dy) const {
    return values[(reach + dy) * Side + reach + dx];
  }

  PIXMILL_SHARED const T* begin() const { return values; }
  PIXMILL_SHARED const T* end() const { return values + Side * Side; }
};

}  // namespace pixmill

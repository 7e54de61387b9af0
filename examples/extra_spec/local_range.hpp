#pragma once

#include "core/square.hpp"

namespace pixmill {

template <class T>
struct LocalRange {
  PIXMILL_SHARED T operator()(const Square<T, 3>& window) const {
    T least = window(0, 0);
    T most = least;
    for (const T value : window) {
      least = lesser(least, value);
      most = greater(most, value);
    }
    return most - least;
  }
};

}  // namespace pixmill

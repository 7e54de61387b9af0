#pragma once

#include "core/rounding.hpp"

namespace pixmill {

template <class T>
struct Abs {
  PIXMILL_SHARED T operator()(T value) const {
    if constexpr (std::floating_point<T>) {
      return value < 0 ? -value : value;
    } else {
      return value == lowest<T> ? highest<T> : static_cast<T>(value < 0 ? -value : value);
    }
  }
};

}  // namespace pixmill

#pragma once

#include "core/operands.hpp"
#include "core/rounding.hpp"

namespace pixmill {

template <class T>
struct Solarize {
  T level;

  explicit Solarize(Value<T> given) : level(given.value) {}
  PIXMILL_SHARED T operator()(T value) const { return value < level ? value : highest<T> - value; }
};

}  // namespace pixmill

#pragma once

#include "core/operands.hpp"

namespace pixmill {

template <class T>
struct Set {
  ChannelValues<T> values;

  explicit Set(PerChannel<T> given) : values(given) {}
  PIXMILL_SHARED T operator()(Channel channel) const { return values[channel]; }
};

}  // namespace pixmill

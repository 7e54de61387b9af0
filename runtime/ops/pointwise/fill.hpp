#pragma once

#include "core/half.hpp"
#include "core/operands.hpp"

namespace pixmill {

template <class T>
struct Set {
  ChannelValues<T> values;

  Set() = default;
  explicit Set(PerChannel<T> given) : values(given) {}
  explicit Set(PerChannel<float> given)
    requires std::same_as<T, Npp16f>
  {
    for (int c = 0; c < given.count; ++c) values.set(c, truncate<T>(given[c]));
  }

  PIXMILL_SHARED T operator()(Channel channel) const { return values[channel]; }
};

}  // namespace pixmill

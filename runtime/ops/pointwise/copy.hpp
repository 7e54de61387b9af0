#pragma once

#include <bit>

#include "core/operands.hpp"

namespace pixmill {

template <class T>
struct Copy {
  PIXMILL_SHARED T operator()(T value) const { return value; }
};

// Ops that only move values see them as unsigned Bits, and so serve every depth of that size.
template <class Bits, class T>
ChannelValues<Bits> bits_of(PerChannel<T> given) {
  ChannelValues<Bits> bits;
  for (int c = 0; c < given.count; ++c) bits.set(c, std::bit_cast<Bits>(given[c]));
  return bits;
}

}  // namespace pixmill

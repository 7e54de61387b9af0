#pragma once

#include "skeletons/sample/pixel_access.hpp"

namespace pixmill::cpu {

// One channel of pixels of any layout, so that a depth's row loops are compiled once.
template <class T>
struct ChannelAccess : AnyAccess<T, 1> {
  Layout layout;

  ChannelAccess(int stride, bool keeps_alpha) : layout{stride, keeps_alpha ? stride - 1 : stride} {}

  const T* tap(const T* row, int first, int i, int last) const {
    return row + Index{clamped(first + i, 0, last)} * layout.channels;
  }

  // Writes the pixel at `x`, where `blend(view)` works out one channel from its view of `source`.
  template <class Blend>
  void write(T* row, int x, View<const T> source, const Blend& blend) const {
    for (int c = 0; c < layout.computed; ++c) {
      row[Index{x} * layout.channels + c] = blend(source.at(c, 0))[0];
    }
  }
};

}  // namespace pixmill::cpu

// What the stages of a fused kernel hand each other: one thread's few pixels of a row.
#pragma once

#include <concepts>

#include "core/half.hpp"
#include "core/view.hpp"

namespace pixmill::fusion {

template <int Bytes>
using Bits = std::conditional_t<
    Bytes == 1, Npp8u,
    std::conditional_t<Bytes == 2, Npp16u, std::conditional_t<Bytes == 4, Npp32u, Npp64u>>>;

// Elements are bits, as in memory, so that each stage may take them for its own type.
template <int Bytes, int Count>
struct Segment {
  static constexpr int count = Count;
  Bits<Bytes> bits[Count];

  template <class T>
  PIXMILL_SHARED T get(int i) const {
    return __builtin_bit_cast(T, bits[i]);
  }

  template <class T>
  PIXMILL_SHARED void set(int i, T value) {
    bits[i] = __builtin_bit_cast(Bits<Bytes>, value);
  }

  template <class T, int Channels>
  PIXMILL_SHARED Pixel<T, Channels> pixel(int x) const {
    Pixel<T, Channels> result;
    for (int c = 0; c < Channels; ++c) result[c] = get<T>(x * Channels + c);
    return result;
  }

  template <class T, int Channels>
  PIXMILL_SHARED void set_pixel(int x, Pixel<T, Channels> pixel) {
    for (int c = 0; c < Channels; ++c) set(x * Channels + c, pixel[c]);
  }
};

// Where a stage's result lies. Near an edge, it may be outside the image.
struct Place {
  int x, y;   // of the first pixel
  int owned;  // the pixels from there that no other thread stores or measures
};

// How a window holds its elements: taken for `From`, and widened to `To`.
template <class From, class To>
struct Entry {
  using Source = From;
  using Entered = To;
};

// A stage is called with its inputs and then its outputs, and picks them out with this.
template <int I, class First, class... Rest>
PIXMILL_SHARED auto& nth(First& first, [[maybe_unused]] Rest&... rest) {
  if constexpr (I == 0) {
    return first;
  } else {
    return nth<I - 1>(rest...);
  }
}

// Calls `body` with 0 to N - 1 as types, so that it may use them as constants.
template <int N, class Body>
PIXMILL_SHARED void each_constant([[maybe_unused]] Body body) {
  if constexpr (N > 0) {
    each_constant<N - 1>(body);
    body(std::integral_constant<int, N - 1>{});
  }
}

}  // namespace pixmill::fusion

#pragma once

#include "core/operands.hpp"

namespace pixmill {

// The first image, but the second where the first has the key's colour.
template <int N>
struct ColourKey {
  Pixel<Npp8u, N> key;

  explicit ColourKey(PerChannel<Npp8u> given) {
    for (int c = 0; c < N; ++c) key[c] = given[c];
  }

  PIXMILL_SHARED Pixel<Npp8u, N> operator()(Pixel<Npp8u, 2 * N> both) const {
    bool keyed = true;
    for (int c = 0; c < N; ++c) keyed &= both[c] == key[c];
    Pixel<Npp8u, N> result;
    for (int c = 0; c < N; ++c) result[c] = keyed ? both[N + c] : both[c];
    return result;
  }
};

}  // namespace pixmill

// Sampling an image that exists only as a function of its coordinates, as fused chains do.
#pragma once

#include "skeletons/sample/blend.hpp"

namespace pixmill {

// Stands in for a filter where a pixel is the mean of those under it.
struct Averaging {
  static constexpr int size = 0;
};

// `fetch(x, y)` gives a Pixel<T, Channels>.
template <class T, int Channels, class Fetch>
struct FetchAccess {
  static constexpr int channels = Channels;
  const Fetch& fetch;
  NppiPoint origin;

  PIXMILL_SHARED static int row(View<const T> /*source*/, int first, int i, int last) {
    return clamped(first + i, 0, last);
  }

  PIXMILL_SHARED static NppiPoint tap(int row, int first, int i, int last) {
    return {clamped(first + i, 0, last), row};
  }

  PIXMILL_SHARED Pixel<T, Channels> load(NppiPoint at) const {
    return fetch(origin.x + at.x, origin.y + at.y);
  }

  template <int Size, class Weight>
  PIXMILL_SHARED Pixel<T, Channels> blend(NppiPoint last, const Taps<Size, Weight>& across,
                                          const Taps<Size, Weight>& down) const {
    using Blend = Blend<T, Channels, Size>;
    typename Blend::Sums rows[Size];
    const auto blend_row = [&](int j) {
      const int y = row({}, down.first, j, last.y);
      rows[j] = Blend::across(
          across, [&](int i) { return Blend::enter(load(tap(y, across.first, i, last.x))); });
    };
    if constexpr (Size <= 2) {
      for (int j = 0; j < Size; ++j) blend_row(j);
    } else {
      // Unrolled, Lanczos would compile the earlier stages 36 times.
      PIXMILL_ROLLED
      for (int j = 0; j < Size; ++j) blend_row(j);
    }
    return Blend::down(down, rows);
  }
};

}  // namespace pixmill

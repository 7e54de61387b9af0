// What the stage of a pipeline that moves pixels works with.
//
// Such a stage has a filter, and its `sample(filter, fetch, x, y)` works out one pixel of the
// destination from `fetch(column, row)`, which runs the stages before it.
#pragma once

#include "skeletons/pipeline/pointwise_stages.hpp"
#include "skeletons/sample/blend.hpp"

namespace pixmill {

// A pixel that the stage's own call would leave alone is zero.
template <class Value>
struct Sampled {
  Value pixel;
  bool is_written;
};

// Stands in for a filter where a pixel is the mean of those under it.
struct Averaging {
  static constexpr int size = 0;
};

// The access to an image that exists only as a function of its coordinates.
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
    return same_bits<T>(fetch(origin.x + at.x, origin.y + at.y));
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

template <int Computed, class T, int Channels>
PIXMILL_SHARED Sampled<Pixel<T, Channels>> sampled(Pixel<T, Channels> pixel, bool is_written) {
  for (int c = 0; c < Channels; ++c) pixel[c] = is_written && c < Computed ? pixel[c] : T{};
  return {pixel, is_written};
}

// For a pipeline in which no pixel moves.
struct Unmoved {
  static bool keeps_alpha() { return false; }
  static void warn() {}

  template <class Use>
  static void with_filter(const Use& use) {
    use(Nearest{});
  }

  template <class Fetch>
  PIXMILL_SHARED static auto sample(Nearest /*filter*/, const Fetch& fetch, int x, int y) {
    return Sampled<decltype(fetch(x, y))>{fetch(x, y), true};
  }
};

}  // namespace pixmill

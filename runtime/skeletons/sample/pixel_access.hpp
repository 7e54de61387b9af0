// Reading runs of source pixels and writing destination pixels, for the sample and resize jobs.
#pragma once

#include "skeletons/sample/blend.hpp"

namespace pixmill {

// The access that is right anywhere: taps past the image repeat its edge, and elements move singly.
template <class T, int Channels>
struct AnyAccess {
  static constexpr int channels = Channels;

  PIXMILL_SHARED static const T* row(View<const T> source, int first, int i, int last) {
    return source.row(clamped(first + i, 0, last));
  }

  PIXMILL_SHARED static const T* tap(const T* row, int first, int i, int last) {
    return row + static_cast<unsigned>(clamped(first + i, 0, last) * Channels);
  }

  PIXMILL_SHARED static const T* load(const T* where) { return where; }

  PIXMILL_SHARED static void store(const Pixel<T, Channels>& pixel, T* where, bool keeps_alpha) {
    for (int c = 0; c < Channels; ++c) {
      if (c < 3 || !keeps_alpha) where[c] = pixel[c];
    }
  }
};

// The weighted sum of one row's taps. `last` is the image's last column.
template <class Access, class T, int Size, class Weight>
PIXMILL_SHARED auto blend_row(Access access, const T* row, int last,
                              const Taps<Size, Weight>& taps) {
  using Blend = Blend<T, Access::channels, Size>;
  return Blend::across(
      taps, [&](int i) { return Blend::enter(access.load(access.tap(row, taps.first, i, last))); });
}

template <class Access, class T, int Size, class Weight>
PIXMILL_SHARED auto blend_window(Access access, View<const T> source, NppiPoint last,
                                 const Taps<Size, Weight>& across, const Taps<Size, Weight>& down) {
  using Blend = Blend<T, Access::channels, Size>;
  typename Blend::Sums rows[Size];
  for (int i = 0; i < Size; ++i) {
    rows[i] = blend_row(access, access.row(source, down.first, i, last.y), last.x, across);
  }
  return Blend::down(down, rows);
}

}  // namespace pixmill

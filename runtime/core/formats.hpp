// Where each channel of a pixel lies in memory: packed, planar or subsampled.
// Channels are in the colour model's order (R, G, B or Y, Cb, Cr, then alpha) however they are
// stored.
#pragma once

#include <type_traits>

#include "core/portable.hpp"

namespace pixmill {

inline constexpr int most_planes = 4;

// A byte of a row whose 10-bit samples lie end to end, each from its lowest bit.
enum class TenBits : Npp8u {};

// What holds one sample of such elements.
template <class Element>
using SampleOf = std::conditional_t<std::is_same_v<Element, TenBits>, Npp16u, Element>;

// One channel's samples. Each stands for a block of `across` by `down` pixels.
struct Samples {
  int plane = 0;
  int first = 0;  // this and the stride count elements
  int stride = 1;
  int across = 1;
  int down = 1;

  PIXMILL_SHARED constexpr Index element_at(Index x) const { return first + x / across * stride; }
};

struct Format {
  int planes = 1;
  int channels = 0;
  Samples samples[8]{};
  bool keeps_alpha = false;
  bool has_ten_bits = false;  // `first` and `stride` then count samples

  // The block of pixels that shares its chroma.
  PIXMILL_SHARED constexpr int across() const { return samples[1].across; }
  PIXMILL_SHARED constexpr int down() const { return samples[1].down; }

  PIXMILL_SHARED constexpr bool has_packed_pairs() const { return planes == 1 && across() == 2; }

  // The elements that hold this many samples.
  template <class Count>
  PIXMILL_SHARED constexpr Count stored(Count count) const {
    return has_ten_bits ? count / 4 * 5 : count;
  }

  // The plane's first channel, whose spacing gives the plane's size.
  PIXMILL_SHARED constexpr Samples lead(int plane) const {
    int c = 0;
    while (samples[c].plane != plane) ++c;
    return samples[c];
  }

  // Of one row of a plane. A block that the width cuts short has its samples too.
  PIXMILL_SHARED constexpr Index elements(int plane, Index width) const {
    return stored(divide_up<Index>(width, lead(plane).across) * lead(plane).stride);
  }
};

// To or from packed 4:2:2, the last pixel of an odd width lacks the rest of its pair. The elements
// before stand in: the same pixel again, or the end of the pair before.
PIXMILL_SHARED constexpr bool completes_pairs(const Format& from, const Format& to) {
  const bool one_has_pairs = from.has_packed_pairs() != to.has_packed_pairs();
  return one_has_pairs && from.planes == 1 && to.planes == 1 && !from.has_ten_bits &&
         !to.has_ten_bits;
}

// Each of these types names an element type and a format.

// Channel c is element Position[c] of its pixel: BGR is <2, 1, 0>.
template <class T, int... Position>
struct Packed {
  using Element = T;
  static constexpr int n = sizeof...(Position);
  static constexpr Format format{1, n, {Samples{0, Position, n}...}};
};

// A destination whose fourth channel stays as it is.
template <class T, int... Position>
struct PackedKeepingAlpha {
  using Element = T;
  static constexpr Format format{1, 4, {Samples{0, Position, 4}...}, true};
};

// Two packed images read as one: the first's channels, then the second's.
template <class T, int... Position>
struct PackedPair {
  using Element = T;
  static constexpr int n = sizeof...(Position);
  static constexpr Format format{
      2, 2 * n, {Samples{0, Position, n}..., Samples{1, Position, n}...}};
};

// Two pixels in four elements, with one Cb and one Cr: YUYV is <0, 1, 3>.
template <class T, int Y, int Cb, int Cr>
struct Packed422 {
  using Element = T;
  static constexpr Format format{
      1, 3, {{0, Y, 2}, {0, Cb, 4, 2}, {0, Cr, 4, 2}}, false, std::is_same_v<T, TenBits>};
};

// The planes' order is no part of the type: the entry point sorts their pointers.
template <class T, int Planes, int Across, int Down>
struct Planar {
  using Element = T;
  static constexpr Format format{
      Planes, Planes, {{0}, {1, 0, 1, Across, Down}, {2, 0, 1, Across, Down}, {3}}};
};

// A plane of luma and one of chroma pairs: NV12 is <2, 2, 0, 1>.
template <class T, int Across, int Down, int Cb, int Cr>
struct SemiPlanar {
  using Element = T;
  static constexpr Format format{2, 3, {{0}, {1, Cb, 2, Across, Down}, {1, Cr, 2, Across, Down}}};
};

}  // namespace pixmill

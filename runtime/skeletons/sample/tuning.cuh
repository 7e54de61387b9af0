// The numbers that decide this skeleton's speed on the GPU.
#pragma once

#include "skeletons/sample/pixel_access.cuh"

namespace pixmill::cuda {

inline constexpr int sample_rows = 4;

// The best of a sweep on an H100, at slants of 2, 10 and 45 degrees. Only planar images get the
// loop over planes: the addresses that it holds would keep the others' loads from starting
// together.
template <class Op, class Filter, bool Planar>
struct SampleTuning {
  using T = typename Op::Element;
  using Inner = WindowAccess<T, Op::channels, Filter::size>;
  static constexpr int pixel_bytes = sizeof(T) * Op::channels;
  static constexpr bool joins_planes = Planar && Filter::size <= 2;

  // A thread's, a warp apart. They share its setup, and their loads overlap.
  static constexpr int pixels = [] {
    if (Filter::size > 2) return Filter::size == 4 && Op::channels == 1 && !Planar ? 2 : 1;
    if (pixel_bytes <= 4 && !Planar) return 4;
    return pixel_bytes <= 16 ? 2 : 1;
  }();

  // On a multiprocessor, which tells the compiler how many registers it may use.
  static constexpr int blocks = [] {
    if (Filter::size > 4) return 6;
    if (joins_planes) return std::same_as<typename Summand<T>::Sum, double> ? 8 : 12;
    if (Filter::size <= 2 && pixel_bytes <= 2) return 12;
    const int taps = pixels * Op::channels * Filter::size * Filter::size;
    return sizeof(T) == 8 || (pixels > 1 && taps > 24) ? 8 : 10;
  }();
};

// Past this slant, a warp covers two rows.
inline constexpr float steep_slant = 0.1F;

}  // namespace pixmill::cuda

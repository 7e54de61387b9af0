// The numbers that decide a fused kernel's speed, and where the planner cuts a chain. They were the
// best for the chains of bench/chains.cpp on an H200.
#pragma once

#include "core/portable.hpp"

namespace pixmill::fusion::tuning {

inline constexpr int most_calls_in_kernel = 24;

// What a pipeline's kernels are made for.
inline constexpr Index general_area = Index{1920} * 1080;

// A lane's pixels.
constexpr int most_pixels(bool samples, bool has_windows, Index area) {
  if (samples) return 2;
  if (area < Index{1} << 20) return 4;
  return has_windows ? 8 : 16;
}
inline constexpr int segment_bytes = 24;
inline constexpr int wanted_registers = 80;
inline constexpr int most_registers = 160;

// Windows of several channels need the registers: an unsharp mask took 35 us with 1, and 39 with 2.
constexpr int rows_ahead(bool has_wide_window) { return has_wide_window ? 1 : 2; }
constexpr int rows_prefetched(bool has_windows) { return has_windows ? 4 : 0; }
inline constexpr int unrolled_rows = 4;
// Of the rows that fill the windows. In a loop, moving each window up takes a third of their time.
constexpr int unrolled_filling(int rows) { return rows <= 8 ? greater(rows, 1) : 1; }

// Without windows. More rows share a block's tables, so long as they leave enough warps.
constexpr int plain_rows(Index warp_rows_on_multiprocessor) {
  return static_cast<int>(clamped<Index>(warp_rows_on_multiprocessor / 100, 2, 8));
}
inline constexpr int warps_on_multiprocessor = 16;
inline constexpr int most_rows = 96;

// An H100's, in a microsecond.
inline constexpr double bytes_moved = 2.7e6;
inline constexpr double instructions_run = 20e6;
inline constexpr double instructions_of_one_warp = 1200;
inline constexpr double launch_time = 2.5;

}  // namespace pixmill::fusion::tuning

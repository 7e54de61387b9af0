// The numbers that decide a fused kernel's speed, and where the planner cuts a chain.
#pragma once

#include <cstdlib>

#include "core/portable.hpp"

namespace pixmill::fusion::tuning {

inline int knob(const char* name, int otherwise) {
  const char* given = std::getenv(name);
  return given != nullptr ? std::atoi(given) : otherwise;
}

inline constexpr int most_calls_in_kernel = 24;

// A lane's pixels.
inline int most_pixels(bool samples, bool has_windows, Index area) {
  if (samples) return knob("K_SAMPLED", 2);
  if (area < Index{1} << 20) return 4;
  return has_windows ? knob("K_PIXELS", 8) : knob("K_PLAIN", 16);
}
inline int segment_bytes() { return knob("K_BYTES", 24); }
inline int wanted_registers() { return knob("K_REGS", 80); }
inline constexpr int most_registers = 160;

inline int rows_ahead(bool has_windows) { return knob("K_AHEAD", has_windows ? 1 : 2); }
inline int rows_prefetched(bool has_windows) { return knob("K_PREFETCH", has_windows ? 4 : 0); }
inline int unrolled_rows(bool has_windows) { return knob("K_UNROLL", has_windows ? 2 : 3 - 1); }
// Without windows. More rows share a block's tables, so long as they leave enough warps.
inline int plain_rows(Index warp_rows_on_multiprocessor) {
  return static_cast<int>(
      clamped<Index>(warp_rows_on_multiprocessor / knob("K_FILL", 100), 2, knob("K_ROWS", 8)));
}
inline int warps_on_multiprocessor() { return knob("K_WARPS", 16); }
inline constexpr int most_rows = 96;

// An H100's, in a microsecond.
inline constexpr double bytes_moved = 2.7e6;
inline constexpr double instructions_run = 20e6;
inline constexpr double instructions_of_one_warp = 1200;
inline constexpr double launch_time = 2.5;

}  // namespace pixmill::fusion::tuning

// The numbers that decide this skeleton's speed on the GPU.
#pragma once

#include "gpu/launch.cuh"
#include "skeletons/wide/filter.hpp"

namespace pixmill::cuda {

inline constexpr int narrow_warps = 2;

inline constexpr int wide_warps = 8;
// Source rows that share each weight, and whose loads start together.
inline constexpr int wide_group = 4;
inline constexpr int wide_chunk = wide_warps * wide_group;
inline constexpr int wide_rows_each = 4;  // of the result, for a warp
inline constexpr int wide_kept_taps = 32;

// A block's rows of the result: those that fill the fewest whole chunks that hold three windows.
inline int wide_rows(WideFilter filter, double scale) {
  const double window = 2 * static_cast<int>(filter) * greater(scale, 1.0);
  const double source_rows = std::ceil(3 * window / wide_chunk) * wide_chunk;
  return static_cast<int>(
      clamped<double>((source_rows - window - 1) / scale + 1, 1, wide_warps * wide_rows_each));
}

}  // namespace pixmill::cuda

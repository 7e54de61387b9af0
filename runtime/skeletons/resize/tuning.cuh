// The numbers that decide this skeleton's speed on the GPU.
#pragma once

#include "core/frames.hpp"
#include "core/gpu.hpp"
#include "core/portable.hpp"

namespace pixmill::cuda {

inline constexpr int direct_warps = 4;

// A thread's pixels, whose loads start together: the best of a sweep on an H100.
template <class Op>
struct DirectTuning {
  static constexpr int pixel_bytes = sizeof(typename Op::Element) * Op::channels;
  static constexpr int columns = pixel_bytes <= 2 ? 4 : pixel_bytes <= 8 ? 2 : 1;  // a warp apart
  static constexpr int rows = pixel_bytes <= 16 ? 2 : 1;
  static constexpr int blocks = columns * rows * pixel_bytes > 16 ? 6 : 8;  // on a multiprocessor
};

inline constexpr int super_warps = 4;
inline constexpr int super_most_rows = 4;

// On a multiprocessor.
template <class Op, bool Slight>
inline constexpr int super_blocks = [] {
  // A list's images take registers, where one image stays among the kernel's parameters.
  constexpr bool is_list = !requires { Op::takes_frames; };
  if (sizeof(typename Op::Element) == 8 || (is_list && Slight)) return 8;
  if (is_list) return 10;
  if (Op::channels == 4) return Slight ? 8 : 10;
  return Slight ? 12 : 16;
}();

// A thread's rows share its setup, so long as they leave enough threads to fill the GPU.
template <class Op>
int super_rows(const Op& op) {
  const auto [width, height] = op.largest();
  const Index pixels = Index{width} * height * op.count() * frames::in_launch();
  const Index enough = Index{4096} * gpu::current().multiprocessors;
  return static_cast<int>(clamped<Index>(pixels / enough, 1, super_most_rows));
}

inline constexpr int walk_threads = 128;
inline constexpr int walk_most_rows = 32;

template <class Op, class Filter>
struct WalkTuning {
  // A thread's, a warp apart. Light pixels need several to repay the cost of each step down.
  static constexpr int columns = (Op::channels == 1 ? 2 : 1) * (Filter::size == 2 ? 2 : 1);

  // On a multiprocessor. It gives the compiler the registers to start a window's loads together,
  // and stops it spending more on the rare columns at an edge.
  static constexpr int blocks = [] {
    constexpr int bytes = sizeof(typename Op::Element);
    if (Filter::size == 2 && bytes == 1) return 10;
    return (Filter::size <= 4 ? 8 : 6) / (bytes == 8 ? 2 : 1);
  }();
};

// Longer walks repeat less work, but wait for memory more often and leave fewer blocks to fill the
// GPU. On an H100 the best walk crossed three windows of source rows when enlarging, and half that
// when shrinking.
template <class Op>
int walk_rows(const Op& op, int taps, int block_width) {
  const float windows = op.row_scale() < 1 ? 3 : 1.5F;
  const float wanted = windows * static_cast<float>(taps) / op.row_scale();
  int rows = static_cast<int>(clamped<float>(wanted, 1, walk_most_rows));
  const Index strips =
      Index{divide_up(op.largest().width, block_width)} * op.count() * frames::in_launch();
  const Index enough = 8 * gpu::current().multiprocessors;
  while (rows > 1 && strips * op.largest().height < enough * rows) rows /= 2;
  return rows;
}

}  // namespace pixmill::cuda

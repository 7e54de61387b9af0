// The numbers that decide this skeleton's speed on the GPU.
#pragma once

#include "gpu/launch.cuh"
#include "gpu/pack.cuh"

namespace pixmill::cuda {

template <class Result, int Columns, int Lines, bool InTwoPasses>
struct StripTuning {
  static constexpr bool is_square = Columns == Lines;
  static constexpr int taps = InTwoPasses ? Columns : Columns * Lines;
  static constexpr int pack = lesser<int>(8, widest_access / sizeof(Result));
  static constexpr int warps = 4;
  // On an H100 more warps beat more rows, but for bytes whose few taps leave the set-up to count.
  static constexpr int rows = sizeof(Result) == 1 && (InTwoPasses || !is_square) ? 8 : 4;
  // An image that leaves multiprocessors idle takes as long as one thread does.
  static constexpr int rows_of_small_image = InTwoPasses && rows == 8 ? 2 : rows;
  static bool is_small(Index tiles) { return tiles < gpu::current().multiprocessors; }

  // On a multiprocessor.
  static constexpr int blocks = [] {
    if (InTwoPasses) return taps == 3 ? 8 : taps == 5 ? 6 : 5;
    if (taps == 25) return pack == 4 ? 6 : 4;
    if (taps == 9 && !is_square) return 6;
    return sizeof(Result) == 1 && is_square ? 10 : 8;
  }();
};

template <class Result, int Side>
struct SquareTuning {
  static constexpr int pack = sizeof(Result) < 4 ? 8 : 4;
  // A thread computes `rows` rows in each pass. On an H100, eight rows of eight in one pass run
  // 7x7 up to a quarter slower than four do, though they need fewer instructions a pixel.
  static constexpr int rows = pack == 4 ? 8 : Side == 7 ? 4 : 3;
  static constexpr int passes = pack == 4 || Side == 7 ? 1 : 2;
  static constexpr int warps = 4;
  static constexpr int blocks = pack == 4 ? 4 : 5;  // on a multiprocessor, as registers allow
};

template <class Sum>
struct PlanarTuning {
  static constexpr int width = 64;
  static constexpr int run_length = 32;
  static constexpr int chunk = 16;                         // window columns at a time
  static constexpr int blocks = sizeof(Sum) == 4 ? 3 : 1;  // on a multiprocessor
  // Past this size arithmetic rules, and it costs little to give each channel a block of its own,
  // or to take one channel's window in pieces.
  static constexpr std::size_t most_bytes_for_whole_window = default_shared_bytes * 4 / 3;
  static constexpr std::size_t piece_bytes = default_shared_bytes;
  static constexpr int piece_row_bytes = 1344;  // of a plane, at most
  static constexpr int blocks_in_pieces = 4;
  static_assert((warp_size + 2) * (piece_row_bytes + 32) < piece_bytes);
};

}  // namespace pixmill::cuda

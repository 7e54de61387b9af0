// What the host and a fused kernel agree on: each warp walks down one tile, a row at a time.
#pragma once

#include "core/portable.hpp"

namespace pixmill::fusion {

inline constexpr int lanes = 32;
inline constexpr int block_warps = 4;
inline constexpr int block_threads = block_warps * lanes;

// Tiles are numbered in row order.
struct Tiling {
  NppiSize size;
  int rows;  // of a tile
  unsigned across;
  unsigned count;
};

// What a window sees past the ROI.
enum class Edge {
  replicate,
  zero,
  memory,  // whatever its border finds there
};

}  // namespace pixmill::fusion

// The numbers that decide this skeleton's speed on the GPU.
#pragma once

namespace pixmill::cuda {

inline constexpr int pass_threads = 256;
// A thread of a pass over pixels takes this many rows of one column. With 4, flattening a forest
// takes a fifth longer, and following chains a fifth less; 16 gains nothing.
inline constexpr int pass_rows = 8;
// Likewise in a tally, where it merges a run of one key before it reaches for shared memory.
inline constexpr int tally_rows = 32;

// A warp finds the components of a tile as wide as itself, and at most as high. With 16
// rows, the seams lose what the tiles gain.
inline constexpr int component_rows = 32;
inline constexpr int component_warps = 4;

}  // namespace pixmill::cuda

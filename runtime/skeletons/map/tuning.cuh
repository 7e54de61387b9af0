// The numbers that decide this skeleton's speed on the GPU.
#pragma once

#include "core/gpu.hpp"
#include "core/portable.hpp"

namespace pixmill::cuda {

inline constexpr int map_rows = 4;
inline constexpr int map_threads = 256;

// A small image takes as long as one thread does, so it is spread over more threads and blocks.
inline int map_rows_for(Index packs) {
  const Index enough_threads = Index{384} * gpu::current().multiprocessors;
  return packs >= map_rows * enough_threads ? map_rows : packs >= 2 * enough_threads ? 2 : 1;
}
inline unsigned map_threads_for(Index warps) {
  return warps >= Index{24} * gpu::current().multiprocessors ? map_threads : map_threads / 2;
}

// Larger blocks, so that fewer copies of a table are built.
inline constexpr int table_threads = 384;
// On a multiprocessor.
inline constexpr int table_blocks = 2;

}  // namespace pixmill::cuda

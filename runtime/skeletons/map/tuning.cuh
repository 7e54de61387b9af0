// The numbers that decide this skeleton's speed on the GPU.
#pragma once

namespace pixmill::cuda {

inline constexpr int map_rows = 4;
inline constexpr int map_threads = 256;
// Larger blocks, so that fewer copies of a table are built.
inline constexpr int table_threads = 384;
// On a multiprocessor.
inline constexpr int table_blocks = 2;

}  // namespace pixmill::cuda

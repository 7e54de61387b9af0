// The numbers that decide this skeleton's speed on the GPU.
#pragma once

namespace pixmill::cuda {

inline constexpr int gather_threads = 256;

// Narrow elements need more rows to keep memory busy.
template <class Op>
inline constexpr int gather_rows = sizeof(*Op::destination.data) == 1 ? 16 : 8;

}  // namespace pixmill::cuda

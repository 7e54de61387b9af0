// The numbers that decide this skeleton's speed on the GPU.
#pragma once

namespace pixmill::cuda {

inline constexpr int neighbourhood_threads = 128;
inline constexpr int neighbourhood_rows = 4;

}  // namespace pixmill::cuda

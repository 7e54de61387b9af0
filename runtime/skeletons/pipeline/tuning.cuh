// The numbers that decide this skeleton's speed on the GPU.
#pragma once

namespace pixmill::cuda {

inline constexpr int pipeline_warps = 4;

template <class Filter>
inline constexpr int pipeline_rows = Filter::size == 1 || Filter::size == 2 ? 4 : 1;

}  // namespace pixmill::cuda

// Sums across threads in a fixed order, which cpu/ordered_sum.hpp repeats.
#pragma once

#include "core/view.hpp"
#include "gpu/launch.cuh"

namespace pixmill::cuda {

// Pairwise, the farthest lanes first. The result is the first lane's.
template <class Number, int N>
__device__ Pixel<Number, N> warp_sum(Pixel<Number, N> sums) {
  PIXMILL_ROLLED
  for (int half = warp_size / 2; half > 0; half /= 2) {
#pragma unroll
    for (int i = 0; i < N; ++i) sums[i] += __shfl_down_sync(whole_warp, sums[i], half);
  }
  return sums;
}

// Each warp's sum, and then theirs in turn. The result is the first thread's.
template <int Threads, class Number, int N>
__device__ Pixel<Number, N> block_sum(Pixel<Number, N> sums) {
  __shared__ Pixel<Number, N> of_warps[Threads / warp_size];
  sums = warp_sum(sums);
  if (Warp::rank() == 0) of_warps[Warp::index()] = sums;
  Block::sync();
  Pixel<Number, N> total{};
  if (Block::rank() > 0) return total;
  for (const auto& of_warp : of_warps) {
    for (int i = 0; i < N; ++i) total[i] += of_warp[i];
  }
  return total;
}

}  // namespace pixmill::cuda

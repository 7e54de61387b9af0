// A block takes a row. The nearest column never moves left as the pixel moves right, so once two
// pixels have theirs, the pixel midway need only search between them. Halving the spacing thus
// looks at each column once a level, whatever the picture.
#pragma once

#include "ops/regions/distance/rows.hpp"
#include "skeletons/passes/gpu.cuh"

namespace pixmill {
namespace cuda {

// With 512 a row takes a fifth longer.
inline constexpr int distance_threads = 256;
// A lane searches fewer columns than this alone, and more with its warp. With 40, a photograph
// takes a tenth longer.
inline constexpr int columns_for_a_warp = 20;

struct NearestColumn {
  Npp32u square = ~0U;
  int column = 0;

  __device__ void search(const Npp16u* gaps, int x, int first, int last, int stride) {
#pragma unroll 2
    for (int other = first; other <= last; other += stride) {
      const Npp32u gap = gaps[other];
      const Npp32u candidate = gap * gap + (other - x) * (other - x);
      if (candidate < square) *this = {candidate, other};
    }
  }

  __device__ static Npp32u least_in_warp(Npp32u value) {
#if __CUDA_ARCH__ >= 800
    return __reduce_min_sync(whole_warp, value);
#else
    for (int mask = 1; mask < warp_size; mask *= 2)
      value = lesser(value, __shfl_xor_sync(whole_warp, value, mask));
    return value;
#endif
  }

  __device__ int best_in_warp() const {
    return static_cast<int>(least_in_warp(square == least_in_warp(square) ? column : ~0U));
  }
};

// Settles the pixels that are an odd multiple of `spacing` from the one before the row.
__device__ inline void settle_level(const Npp16u* gaps, Npp16u* nearest, int width, int spacing) {
  constexpr int warps = distance_threads / warp_size;
  const int count = (width / spacing + 1) / 2;
  const int in_warp = lesser(divide_up(count, warps), warp_size);
  for (int start = Warp::uniform(Warp::index()) * in_warp; start < count;
       start += warps * in_warp) {
    const bool has_pixel = Warp::rank() < lesser(in_warp, count - start);
    const int x = spacing * (2 * (start + Warp::rank()) + 1) - 1;
    int first = 0;
    int last = -1;
    if (has_pixel) {
      // No column further off than the pixel's own site can have a nearer one.
      first = greater<int>(x >= spacing ? nearest[x - spacing] : 0, x - gaps[x]);
      last = lesser<int>(x + spacing < width ? nearest[x + spacing] : width - 1, x + gaps[x]);
    }
    const bool is_long = last - first >= columns_for_a_warp;
    NearestColumn own;
    if (!is_long) own.search(gaps, x, first, last, 1);
    for (unsigned lanes = __ballot_sync(whole_warp, is_long); lanes != 0; lanes &= lanes - 1) {
      const int lane = __ffs(lanes) - 1;
      NearestColumn part;
      part.search(gaps, spacing * (2 * (start + lane) + 1) - 1,
                  __shfl_sync(whole_warp, first, lane) + Warp::rank(),
                  __shfl_sync(whole_warp, last, lane), warp_size);
      const int best = part.best_in_warp();
      if (Warp::rank() == lane) own.column = best;
    }
    if (has_pixel) nearest[x] = own.column;
  }
}

template <bool IsWide, bool WantsSite>
__global__ void __launch_bounds__(distance_threads)
    nearest_in_rows_kernel(regions::NearestInRows job) {
  wait_for_stream();
  const int width = job.columns.size.width;
  const auto y = static_cast<int>(blockIdx.x);
  Npp16u* gaps = IsWide ? job.columns.wide_rows + Index{2} * width * y
                        : reinterpret_cast<Npp16u*>(dynamic_shared());
  Npp16u* nearest = gaps + width;
#pragma unroll 4
  for (int x = Block::rank(); x < width; x += distance_threads) gaps[x] = job.columns.gap(x, y);
  for (int spacing = 1 << regions::highest_bit(width); spacing > 0; spacing /= 2) {
    Block::sync();
    settle_level(gaps, nearest, width, spacing);
  }
  Block::sync();
  for (int x = Block::rank(); x < width; x += distance_threads) {
    const int column = nearest[x];
    if constexpr (WantsSite) {
      job.write(x, y, column, gaps[column]);
    } else {
      job.write_distance(x, y, column, gaps[column]);
    }
  }
}

}  // namespace cuda

namespace regions {

inline void enqueue(const NearestInRows& job, cudaStream_t stream) {
  using namespace cuda;
  const auto [width, height] = job.columns.size;
  const bool is_wide = width > SiteColumns::widest_in_shared;
  const auto kernel = is_wide            ? nearest_in_rows_kernel<true, true>
                      : job.wants_site() ? nearest_in_rows_kernel<false, true>
                                         : nearest_in_rows_kernel<false, false>;
  const std::size_t shared_bytes = is_wide ? 0 : 2 * sizeof(Npp16u) * width;
  launch_early(kernel, {static_cast<unsigned>(height), distance_threads, shared_bytes}, stream,
               job);
}

}  // namespace regions
}  // namespace pixmill

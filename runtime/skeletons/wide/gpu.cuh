// A block has a warp's width of columns. It filters a chunk of source rows across into shared
// memory, and then each warp adds those rows to its own rows of the result.
#pragma once

#include "gpu/slabs.cuh"
#include "skeletons/wide/job.hpp"
#include "skeletons/wide/tuning.cuh"

namespace pixmill {
namespace cuda {

static_assert(wide_chunk == warp_size, "a lane weighs each row of a chunk");

template <class Op>
struct WideTile {
  static constexpr int channels = Op::channels;

  float weights[wide_kept_taps][warp_size];
  float rows[wide_chunk][channels][warp_size];

  __device__ void keep_weights(WideFilter filter, const WideTaps& taps) {
    const int kept = lesser(taps.end - taps.begin, wide_kept_taps);
    for (int i = Warp::index(); i < kept; i += wide_warps)
      weights[i][Warp::rank()] = taps.weight(filter, taps.begin + i);
  }

  // The chunk has `count` rows from `top` on.
  template <class Picture>
  __device__ void filter_across(const Picture& picture, WideFilter filter, const WideTaps& taps,
                                int top, int count) {
    const int first = Warp::index() * wide_group;
    if (first >= count) return;
    PassSumOf<Op> sums[wide_group];
    float total = 0;
#pragma unroll 2
    for (int i = 0; i < taps.end - taps.begin; ++i) {
      const int x = taps.begin + i;
      const float weight = i < wide_kept_taps ? weights[i][Warp::rank()] : taps.weight(filter, x);
      total += weight;
#pragma unroll
      for (int r = 0; r < wide_group; ++r)
        sums[r].add(weight, picture.fetch(x, top + lesser(first + r, count - 1)), i == 0);
    }
#pragma unroll
    for (int r = 0; r < wide_group; ++r) {
      const auto mean = sums[r].mean(total);
      for (int c = 0; c < channels; ++c)
        rows[first + r][c][Warp::rank()] = picture.between_passes(mean[c]);
    }
  }

  __device__ void filter_down(PassSumOf<Op>& sum, float& total, WideFilter filter,
                              const WideTaps& taps, int top) const {
    const int begin = greater(taps.begin - top, 0);
    const int end = lesser(taps.end - top, wide_chunk);
    const float own = taps.weight(filter, top + lesser(Warp::rank(), end - 1));
#pragma unroll 1
    for (int r = begin; r < end; ++r) {
      const float weight = __shfl_sync(whole_warp, own, r);
      total += weight;
      Pixel<float, channels> pixel;
      for (int c = 0; c < channels; ++c) pixel[c] = rows[r][c][Warp::rank()];
      sum.add(weight, pixel, top + r == taps.begin);
    }
  }
};

template <class Op>
__global__ void __launch_bounds__(wide_warps* warp_size)
    wide_kernel(Slab slab, const __grid_constant__ Op op, int block_rows) {
  wait_for_stream();
  __shared__ WideTile<Op> tile;
  __shared__ WideTaps down[wide_warps * wide_rows_each];
  op.with_picture(slab.z(), [&](const typename Op::Picture& picture) {
    const int x = blockIdx.x * warp_size + Warp::rank();
    const int y = slab.y() * block_rows;
    const int rows = lesser(block_rows, op.size.height - y);
    const WideTaps across = picture.across(lesser(x, op.size.width - 1));
    if (Block::rank() < rows) down[Block::rank()] = picture.down(y + Block::rank());
    tile.keep_weights(op.filter, across);
    __syncthreads();

    PassSumOf<Op> sums[wide_rows_each];
    float totals[wide_rows_each]{};
    const int end = down[rows - 1].end;
#pragma unroll 1
    for (int left = end - down[0].begin; left > 0; left -= wide_chunk) {
      tile.filter_across(picture, op.filter, across, end - left, lesser(left, wide_chunk));
      __syncthreads();
#pragma unroll
      for (int k = 0; k < wide_rows_each; ++k) {
        const int row = k * wide_warps + Warp::index();
        if (row < rows) tile.filter_down(sums[k], totals[k], op.filter, down[row], end - left);
      }
      if (left > wide_chunk) __syncthreads();
    }
#pragma unroll
    for (int k = 0; k < wide_rows_each; ++k) {
      const int row = k * wide_warps + Warp::index();
      if (row < rows && x < op.size.width) picture.store(x, y + row, sums[k].mean(totals[k]));
    }
  });
}

template <class Op>
__global__ void __launch_bounds__(narrow_warps* warp_size)
    narrow_kernel(Slab slab, const __grid_constant__ Op op) {
  wait_for_stream();
  const int x = blockIdx.x * warp_size + Warp::rank();
  const int top = (slab.y() * narrow_warps + Warp::index()) * Op::narrow_rows;
  if (x >= op.size.width || top >= op.size.height) return;
  op.with_picture(slab.z(),
                  [&](const typename Op::Picture& picture) { picture.fill_narrow(x, top); });
}

}  // namespace cuda

template <class Op>
void enqueue(const Wide<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  const Op& op = job.op;
  if constexpr (MayBeNarrow<Op>) {
    if (op.is_narrow) {
      const dim3 blocks =
          blocks_over(op.size, warp_size, narrow_warps * Op::narrow_rows, op.count());
      return launch_slabs(narrow_kernel<Op>, {blocks, narrow_warps * warp_size}, stream, op);
    }
  }
  const int rows = wide_rows(op.filter, op.row_scale());
  const dim3 blocks = blocks_over(op.size, warp_size, rows, op.count());
  launch_slabs(wide_kernel<Op>, {blocks, wide_warps * warp_size}, stream, op, rows);
}

}  // namespace pixmill

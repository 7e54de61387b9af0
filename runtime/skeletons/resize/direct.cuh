// For windows that few pixels share: each pixel fetches its own.
#pragma once

#include "gpu/head_start.cuh"
#include "skeletons/resize/block_frame.cuh"
#include "skeletons/resize/tuning.cuh"
#include "skeletons/sample/pixel_stores.cuh"

namespace pixmill::cuda {

template <class Op, class Filter>
__global__ void PIXMILL_BOUNDS(warp_size* direct_warps, DirectTuning<Op>::blocks)
    direct_kernel(Slab slab, const __grid_constant__ HeadStart head,
                  const __grid_constant__ Op op) {
  using T = typename Op::Element;
  using Inner = WindowAccess<T, Op::channels, Filter::size>;
  constexpr int columns = DirectTuning<Op>::columns;
  constexpr int rows = DirectTuning<Op>::rows;
  prefetch(head);
  const auto frame = block_frame(op, slab);
  const NppiPoint last{frame.x.last, frame.y.last};
  const int x = blockIdx.x * warp_size * columns + threadIdx.x;
  const int y = (slab.y() * direct_warps + threadIdx.y) * rows;
  const auto has = [&](int n, int r) {
    return x + n * warp_size < frame.x.count && y + r < frame.y.count;
  };
  const unsigned lanes = __ballot_sync(whole_warp, has(0, 0));
  if (!has(0, 0)) return;
  Taps<Filter::size> across[columns];
  Taps<Filter::size> down[rows];
  for (int n = 0; n < columns; ++n) across[n] = frame.x.taps(Filter(), x + n * warp_size);
  for (int r = 0; r < rows; ++r) down[r] = frame.y.taps(Filter(), y + r);

  const Stores stores{op.keeps_alpha, lanes == whole_warp && starts_packs(frame.destination, 0)};
  const auto resize_with = [&](auto access, bool has_all) {
    Target<decltype(access), T> targets[rows][columns];
    Pixel<T, Op::channels> pixels[rows][columns];
#pragma unroll
    for (int r = 0; r < rows; ++r) {
      T* out = frame.destination.row(y + r) + x * Op::channels;
#pragma unroll
      for (int n = 0; n < columns; ++n) {
        targets[r][n] = {out + n * warp_size * Op::channels, stores};
        pixels[r][n] = blend_window(access, frame.source, last, across[n], down[r]);
      }
    }
#pragma unroll
    for (int r = 0; r < rows; ++r) {
#pragma unroll
      for (int n = 0; n < columns; ++n) {
        if (has_all || has(n, r)) targets[r][n].store(pixels[r][n]);
      }
    }
  };
  constexpr int reach = Filter::size - 1;
  const bool inner = has(columns - 1, rows - 1) && across[0].first >= Inner::margin &&
                     down[0].first >= 0 &&
                     across[columns - 1].first <= last.x - reach - Inner::margin &&
                     down[rows - 1].first <= last.y - reach;
  wait_for_turn();
  if (__all_sync(lanes, inner) && Inner::suits(frame.source, frame.destination)) {
    resize_with(Inner(), true);
  } else {
    resize_with(AnyAccess<T, Op::channels>(), false);
  }
}

template <class Filter, class Op>
void launch_direct(const Op& op, cudaStream_t stream) {
  const dim3 blocks = blocks_over(op.largest(), warp_size * DirectTuning<Op>::columns,
                                  direct_warps * DirectTuning<Op>::rows, op.count());
  launch_slabs(direct_kernel<Op, Filter>, {blocks, dim3(warp_size, direct_warps)}, stream,
               resize_traffic(op, Filter::size), op);
}

}  // namespace pixmill::cuda

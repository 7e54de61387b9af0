// For windows that few pixels share: each pixel fetches its own.
#pragma once

#include "gpu/slabs.cuh"
#include "skeletons/resize/job.hpp"
#include "skeletons/resize/tuning.cuh"
#include "skeletons/sample/pixel_access.cuh"

namespace pixmill::cuda {

template <class Op, class Filter>
__global__ void PIXMILL_BOUNDS(warp_size* direct_warps, DirectTuning<Op>::blocks)
    direct_kernel(Slab slab, const __grid_constant__ Op op) {
  using T = typename Op::Element;
  using Inner = WindowAccess<T, Op::channels, Filter::size>;
  constexpr int columns = DirectTuning<Op>::columns;
  constexpr int rows = DirectTuning<Op>::rows;
  const auto frame = op.frame(slab.z());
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

  const auto resize_with = [&](auto access, bool has_all) {
    Pixel<T, Op::channels> pixels[rows][columns];
#pragma unroll
    for (int r = 0; r < rows; ++r) {
#pragma unroll
      for (int n = 0; n < columns; ++n) {
        pixels[r][n] = blend_window(access, frame.source, last, across[n], down[r]);
      }
    }
#pragma unroll
    for (int r = 0; r < rows; ++r) {
      T* out = frame.destination.row(y + r) + x * Op::channels;
#pragma unroll
      for (int n = 0; n < columns; ++n) {
        if (has_all || has(n, r))
          access.store(pixels[r][n], out + n * warp_size * Op::channels, op.keeps_alpha);
      }
    }
  };
  constexpr int reach = Filter::size - 1;
  const bool inner = has(columns - 1, rows - 1) && across[0].first >= Inner::margin &&
                     down[0].first >= 0 &&
                     across[columns - 1].first <= last.x - reach - Inner::margin &&
                     down[rows - 1].first <= last.y - reach;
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
  launch_slabs(direct_kernel<Op, Filter>, {blocks, dim3(warp_size, direct_warps)}, stream, op);
}

template <class Op>
__global__ void __launch_bounds__(warp_size* direct_warps)
    super_sample_kernel(Slab slab, const __grid_constant__ Op op) {
  using Inner = InnerAccess<typename Op::Element, Op::channels>;
  using Any = AnyAccess<typename Op::Element, Op::channels>;
  const auto frame = op.frame(slab.z());
  const int x = blockIdx.x * warp_size + threadIdx.x;
  const int y = slab.y() * direct_warps + threadIdx.y;
  if (x >= frame.x.count || y >= frame.y.count) return;
  const Footprint columns(frame.x, x);
  const Footprint rows(frame.y, y);
  auto* out = frame.destination.row(y) + x * Op::channels;
  if (Inner::suits(frame.source, frame.destination)) {
    Inner::store(frame.average(Inner(), columns, rows), out, op.keeps_alpha);
  } else {
    Any::store(frame.average(Any(), columns, rows), out, op.keeps_alpha);
  }
}

template <class Op>
void launch_super_sample(const Op& op, cudaStream_t stream) {
  const dim3 blocks = blocks_over(op.largest(), warp_size, direct_warps, op.count());
  launch_slabs(super_sample_kernel<Op>, {blocks, dim3(warp_size, direct_warps)}, stream, op);
}

}  // namespace pixmill::cuda

// Super-sampling: a thread averages the source under a few pixels of one column.
#pragma once

#include "gpu/head_start.cuh"
#include "skeletons/resize/block_frame.cuh"
#include "skeletons/resize/tuning.cuh"
#include "skeletons/sample/pixel_stores.cuh"

namespace pixmill::cuda {

// What halving gives, and shrinking by a third or a quarter. Its loops unroll, so that the loads
// start together and a second look needs none.
struct FootprintOfTwo : Footprint {
  __device__ static constexpr int count() { return 2; }
};

// `Slight` is for shrinking by two at most, where a pixel's setup costs more than its taps.
template <class Op, bool Slight>
__global__ void PIXMILL_BOUNDS(warp_size* super_warps, super_blocks<Op, Slight>)
    super_sample_kernel(Slab slab, const __grid_constant__ HeadStart head,
                        const __grid_constant__ Op op, int thread_rows) {
  using Inner = InnerAccess<typename Op::Element, Op::channels>;
  using Any = AnyAccess<typename Op::Element, Op::channels>;
  prefetch(head);
  if (!Slight) thread_rows = 1;
  const auto frame = block_frame(op, slab);
  const int x = blockIdx.x * warp_size + threadIdx.x;
  const int top = (slab.y() * super_warps + threadIdx.y) * thread_rows;
  const bool has_column = x < frame.x.count;
  const Footprint columns(frame.x, x);
  const bool is_two_wide = Slight && __all_sync(whole_warp, !has_column || columns.count() == 2);
  if (!has_column) return;
  wait_for_turn();
  const bool suits = Inner::suits(frame.source, frame.destination);
  const Stores stores{.keeps_alpha = op.keeps_alpha, .in_packs = false};
#pragma unroll 1
  for (int r = 0; r < thread_rows && r < frame.y.count - top; ++r) {
    const Footprint rows(frame.y, top + r);
    auto* out = frame.destination.row(top + r) + x * Op::channels;
    if (!suits) {
      store_pixel<Any>(frame.average(Any(), columns, rows), out, stores);
    } else if (is_two_wide && rows.count() == 2) {
      store_pixel<Inner>(frame.average(Inner(), FootprintOfTwo{columns}, FootprintOfTwo{rows}), out,
                         stores);
    } else {
      store_pixel<Inner>(frame.average(Inner(), columns, rows), out, stores);
    }
  }
}

template <class Op>
void launch_super_sample(const Op& op, cudaStream_t stream) {
  const bool is_slight = op.row_scale() <= 2;
  const int rows = is_slight ? super_rows(op) : 1;
  const dim3 blocks = blocks_over(op.largest(), warp_size, super_warps * rows, op.count());
  launch_slabs(is_slight ? super_sample_kernel<Op, true> : super_sample_kernel<Op, false>,
               {blocks, dim3(warp_size, super_warps)}, stream, resize_traffic(op, op.row_scale()),
               op, rows);
}

}  // namespace pixmill::cuda

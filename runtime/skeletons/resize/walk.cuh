// A thread walks down a few columns. It works out their taps once, and keeps the sums across the
// last source rows in registers, so that each source row is filtered once however often it is used.
#pragma once

#include "gpu/head_start.cuh"
#include "skeletons/resize/block_frame.cuh"
#include "skeletons/resize/tuning.cuh"
#include "skeletons/sample/pixel_stores.cuh"

namespace pixmill::cuda {

// Aligned, so that one or two loads fetch it from shared memory.
template <int Size>
struct alignas(16) RowTaps : Taps<Size> {};

template <class Access, class T, int Size, int Columns>
__device__ __forceinline__ void walk_down(const ResizeFrame<T>& frame,
                                          const Taps<Size> (&across)[Columns],
                                          const RowTaps<Size>* down, int rows, T* out,
                                          int columns_left, bool keeps_alpha) {
  using Blend = Blend<T, Access::channels, Size>;
  typename Blend::Sums window[Columns][Size];
  const auto read = [&](int y, int slot) {
    const T* row = row_once(frame.source, clamped(y, 0, frame.y.last));
#pragma unroll
    for (int n = 0; n < Columns; ++n) {
      window[n][slot] = blend_row(Access(), row, frame.x.last, across[n]);
    }
  };
  const Stores stores{keeps_alpha, starts_packs(frame.destination, 0)};
  int held = lowest<int>;  // the row in the window's first slot
#pragma unroll 1
  for (const RowTaps<Size>* end = down + rows; down != end; ++down) {
    const RowTaps<Size> taps = *down;
    if (taps.first >= held + Size) {
      held = taps.first;
#pragma unroll
      for (int i = 0; i < Size; ++i) read(held + i, i);
    }
#pragma unroll 1
    for (; held < taps.first; ++held) {
#pragma unroll
      for (int n = 0; n < Columns; ++n) {
        for (int i = 1; i < Size; ++i) window[n][i - 1] = window[n][i];
      }
      read(held + Size, Size - 1);
    }
#pragma unroll
    for (int n = 0; n < Columns; ++n) {
      if (n * warp_size >= columns_left) break;
      store_pixel<Access>(Blend::down(taps, window[n]), out + n * warp_size * Access::channels,
                          stores);
    }
    out = reinterpret_cast<T*>(reinterpret_cast<char*>(out) + frame.destination.step);
  }
}

template <class Op, class Filter>
__global__ void PIXMILL_BOUNDS(walk_threads, WalkTuning<Op, Filter>::blocks)
    walk_kernel(Slab slab, const __grid_constant__ HeadStart head, const __grid_constant__ Op op,
                Filter filter, int block_rows) {
  using T = typename Op::Element;
  using Inner = InnerAccess<T, Op::channels>;
  constexpr int size = Filter::size;
  constexpr int columns = WalkTuning<Op, Filter>::columns;
  prefetch(head);
  const auto frame = block_frame(op, slab);
  const int top = slab.y() * block_rows;
  const int rows = lesser(block_rows, frame.y.count - top);
  if (rows <= 0) return;

  __shared__ RowTaps<size> down[walk_most_rows];
  if (Block::rank() < rows) down[Block::rank()] = {frame.y.taps(filter, top + Block::rank())};
  __syncthreads();

  const int left = (blockIdx.x * walk_threads + Warp::index() * warp_size) * columns;
  if (left >= frame.x.count) return;
  const int x = left + Warp::rank();
  Taps<size> across[columns];
#pragma unroll
  for (int n = 0; n < columns; ++n) {
    across[n] = frame.x.taps(filter, lesser(x + n * warp_size, frame.x.count - 1));
  }

  T* out = frame.destination.row(top) + x * Op::channels;
  const int columns_left = frame.x.count - x;
  const bool inner = (columns - 1) * warp_size < columns_left && across[0].first >= 0 &&
                     across[columns - 1].first <= frame.x.last - (size - 1);
  wait_for_turn();
  if (__all_sync(whole_warp, inner) && Inner::suits(frame.source, frame.destination)) {
    walk_down<Inner>(frame, across, down, rows, out, columns * warp_size, op.keeps_alpha);
  } else {
    walk_down<AnyAccess<T, Op::channels>>(frame, across, down, rows, out, columns_left,
                                          op.keeps_alpha);
  }
}

template <class Op, class Filter>
void launch_walk(const Op& op, const Filter& filter, cudaStream_t stream) {
  const int width = walk_threads * WalkTuning<Op, Filter>::columns;
  const int rows = walk_rows(op, Filter::size, width);
  const dim3 blocks = blocks_over(op.largest(), width, rows, op.count());
  launch_slabs(walk_kernel<Op, Filter>, {blocks, walk_threads}, stream,
               resize_traffic(op, Filter::size), op, filter, rows);
}

}  // namespace pixmill::cuda

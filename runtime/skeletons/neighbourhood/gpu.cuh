// A thread has one item in each of a few rows, and reads their windows through the cache.
#pragma once

#include "gpu/head_start.cuh"
#include "gpu/launch.cuh"
#include "gpu/pack.cuh"
#include "skeletons/neighbourhood/job.hpp"
#include "skeletons/neighbourhood/tuning.cuh"

namespace pixmill {
namespace cuda {

template <class Op>
__device__ auto enter(typename Op::Source value) {
  if constexpr (TakesExactValues<Op>) {
    return value;
  } else {
    return widen_as_int<float>(value);
  }
}

template <class Op>
__global__ void __launch_bounds__(neighbourhood_threads)
    neighbourhood_kernel(const __grid_constant__ HeadStart head,
                         const __grid_constant__ Neighbourhood<Op> job, Tiles tiles) {
  prefetch(head);
  const int x = tiles.column(blockIdx.x) * neighbourhood_threads + Block::rank();
  const int top = tiles.row(blockIdx.x) * neighbourhood_rows;
  const int rows = lesser(job.size.height - top, neighbourhood_rows);
  if (x >= job.row_items()) return;
  const Border& border = job.source.border;
  const int channels = job.layout.channels;
  typename Op::Outcome values[neighbourhood_rows];
  const bool is_whole = !StoresColumns<Op> || rows == neighbourhood_rows;
  const bool is_inside = is_whole && job.is_inside(x, top, 1, neighbourhood_rows);
  wait_for_stream_only();  // The next kernel's blocks would crowd a small image's.
  if (__all_sync(__activemask(), is_inside)) {
    const auto window = pinned(job.window_at(x, top));
    job.op.compute(values, channels, [&](int item, int dx, int dy, int channel = 0) {
      return enter<Op>(*pinned(window.at(dx * channels + channel, 0)).row(item + dy));
    });
  } else if (is_inside || (is_whole && border.type == NPP_BORDER_REPLICATE)) {
    const int pixel = x / job.items_in_pixel();
    job.op.compute(values, channels, [&](int item, int dx, int dy, int channel = 0) {
      const int column = clamped(pixel + dx, border.columns.begin, border.columns.end - 1);
      const int row = clamped(top + item + dy, border.rows.begin, border.rows.end - 1);
      const auto view = job.source.view.at(column * channels + job.channel_of(x) + channel, 0);
      return enter<Op>(*pinned(view).row(row));
    });
  } else {
#pragma unroll 1
    for (int r = 0; r < rows; ++r) job.compute_alone(x, top + r);
    return;
  }
  if constexpr (StoresColumns<Op>) {
    job.op.store_column(x, top, values);
  } else {
#pragma unroll
    for (int r = 0; r < neighbourhood_rows; ++r) {
      if (r < rows) job.store(x, top + r, values[r]);
    }
  }
}

}  // namespace cuda

template <class Op>
void enqueue(const Neighbourhood<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  const Tiles tiles(job.row_items(), job.size.height, neighbourhood_threads, neighbourhood_rows);
  launch_early(neighbourhood_kernel<Op>, {tiles.count, neighbourhood_threads}, stream,
               Traffic().reads(job.source, job.size), job, tiles);
}

}  // namespace pixmill

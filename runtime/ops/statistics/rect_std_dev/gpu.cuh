#pragma once

#include "gpu/launch.cuh"
#include "ops/statistics/rect_std_dev/job.hpp"

namespace pixmill {
namespace cuda {

inline constexpr int rect_std_dev_threads = 128;
inline constexpr int rect_std_dev_rows = 4;

template <class Op>
__global__ void __launch_bounds__(rect_std_dev_threads)
    rect_std_dev_kernel(RectStdDevJob<Op> job, Tiles tiles) {
  wait_for_stream();
  const int x = tiles.column(blockIdx.x) * rect_std_dev_threads + Block::rank();
  const int top = tiles.row(blockIdx.x) * rect_std_dev_rows;
  if (x >= job.size.width) return;
  const int rows = job.size.height - top;
  Pixel<typename Op::First, 4> first[rect_std_dev_rows];
  Pixel<typename Op::Second, 4> second[rect_std_dev_rows];
#pragma unroll
  for (int r = 0; r < rect_std_dev_rows; ++r) {
    first[r] = job.corners(job.first, x, top + lesser(r, rows - 1));
    second[r] = job.corners(job.second, x, top + lesser(r, rows - 1));
  }
  // Rows past the bottom repeat the last one: under a branch, each fetch would be delayed into it.
  typename Op::Result results[rect_std_dev_rows];
#pragma unroll
  for (int r = 0; r < rect_std_dev_rows; ++r) results[r] = job.op(first[r], second[r]);
#pragma unroll
  for (int r = 0; r < rect_std_dev_rows; ++r)
    job.destination.row(top + lesser(r, rows - 1))[x] = results[r];
}

}  // namespace cuda

template <class Op>
void enqueue(const RectStdDevJob<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  const Tiles tiles(job.size.width, job.size.height, rect_std_dev_threads, rect_std_dev_rows);
  launch_early(rect_std_dev_kernel<Op>, {tiles.count, rect_std_dev_threads}, stream, job, tiles);
}

}  // namespace pixmill

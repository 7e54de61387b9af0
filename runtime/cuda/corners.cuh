#pragma once

#include "cuda/launch.cuh"
#include "jobs/corners.hpp"

namespace pixmill {
namespace cuda {

inline constexpr int corners_threads = 128;
inline constexpr int corners_rows = 4;

template <class Op>
__global__ void __launch_bounds__(corners_threads) corners_kernel(Corners<Op> job, Tiles tiles) {
  wait_for_stream();
  const int x = tiles.column(blockIdx.x) * corners_threads + Block::rank();
  const int top = tiles.row(blockIdx.x) * corners_rows;
  if (x >= job.size.width) return;
  const int rows = job.size.height - top;
  Pixel<typename Op::First, 4> first[corners_rows];
  Pixel<typename Op::Second, 4> second[corners_rows];
#pragma unroll
  for (int r = 0; r < corners_rows; ++r) {
    first[r] = job.corners(job.first, x, top + lesser(r, rows - 1));
    second[r] = job.corners(job.second, x, top + lesser(r, rows - 1));
  }
  // Rows past the bottom repeat the last one: under a branch, each fetch would be delayed into it.
  typename Op::Result results[corners_rows];
#pragma unroll
  for (int r = 0; r < corners_rows; ++r) results[r] = job.op(first[r], second[r]);
#pragma unroll
  for (int r = 0; r < corners_rows; ++r)
    job.destination.row(top + lesser(r, rows - 1))[x] = results[r];
}

}  // namespace cuda

template <class Op>
void enqueue(const Corners<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  const Tiles tiles(job.size.width, job.size.height, corners_threads, corners_rows);
  launch_early(corners_kernel<Op>, {tiles.count, corners_threads}, stream, job, tiles);
}

}  // namespace pixmill

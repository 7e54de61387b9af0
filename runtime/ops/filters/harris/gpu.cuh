#pragma once

#include "gpu/head_start.cuh"
#include "ops/filters/gradient_field/walk.cuh"
#include "ops/filters/harris/job.hpp"

namespace pixmill {
namespace cuda {

__device__ inline Products from_lane(Products own, int lane) {
  return {__shfl_sync(whole_warp, own.xx, lane), __shfl_sync(whole_warp, own.yy, lane),
          __shfl_sync(whole_warp, own.xy, lane)};
}

template <class Op, int Side, int Window>
__global__ void __launch_bounds__(gradient_threads)
    harris_kernel(const __grid_constant__ HeadStart head, const __grid_constant__ HarrisJob<Op> job,
                  Tiles tiles) {
  using Walk = GradientWalk<Side, 1, Window / 2>;
  prefetch(head);
  wait_for_turn();
  if (Walk::own_tile() >= tiles.count) return;
  Walk walk(job.field, tiles);
  const View<float> out = pinned(job.destination.at(walk.x, 0));
  const Slope first = walk.start();
  // Running sums, of the last row alone up to all but one of a window's.
  Products partial[Window - 1]{Products::of(first)};
#pragma unroll
  for (int i = 1; i < Window - 1; ++i) partial[i] = partial[i - 1] + partial[0];

  walk.proceed(first, [&](int y, Slope slope) {
    const Products newest = Products::of(slope);
    const Products column = partial[Window - 2] + newest;
#pragma unroll
    for (int i = Window - 2; i > 0; --i) partial[i] = partial[i - 1] + newest;
    partial[0] = newest;
    Products sums = from_lane(column, Warp::rank() - Window / 2);
#pragma unroll
    for (int j = 1 - Window / 2; j <= Window / 2; ++j)
      sums = sums + (j == 0 ? column : from_lane(column, Warp::rank() + j));
    if (y >= walk.top && walk.has_results()) *out.row(y) = job.op(sums);
  });
}

template <int Side, int Window, class Op>
void enqueue_structure(const HarrisJob<Op>& job, cudaStream_t stream) {
  using Walk = GradientWalk<Side, 1, Window / 2>;
  const Tiles tiles = Walk::tiles(job.field.size);
  launch_early(harris_kernel<Op, Side, Window>, Walk::grid(tiles), stream,
               {job.field.source, job.destination, job.field.size}, job, tiles);
}

}  // namespace cuda

template <class Op>
void enqueue(const HarrisJob<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  if (job.field.side == 3) {
    job.window == 3 ? enqueue_structure<3, 3>(job, stream) : enqueue_structure<3, 5>(job, stream);
  } else {
    job.window == 3 ? enqueue_structure<5, 3>(job, stream) : enqueue_structure<5, 5>(job, stream);
  }
}

}  // namespace pixmill

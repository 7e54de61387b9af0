// The stencil's definition, a thread an element. The tiled kernels fall back on it too.
#pragma once

#include "cuda/launch.cuh"
#include "jobs/stencil.hpp"

namespace pixmill::cuda {

inline constexpr int plain_stencil_threads = 256;

// The block computes a rectangle of elements, clipped to the ROI.
template <class Sum, class Op>
__device__ void compute_plainly(const Stencil<Op>& job, int left, int top, int width, int height) {
#pragma unroll 1
  for (int i = Block::rank(); i < width * height; i += Block::size()) {
    const int x = left + i % width;
    if (x >= 0 && x < job.row_elements() && i / width < job.size.height - top &&
        job.layout.channel_at(x) < job.layout.computed) {
      job.destination.row(top + i / width)[x] = job.template element<Sum>(x, top + i / width);
    }
  }
}

template <class Op>
__global__ void __launch_bounds__(plain_stencil_threads)
    plain_stencil_kernel(Stencil<Op> job, Tiles tiles) {
  job.op.with_sum_type(Warp{}, [&]<class Sum>(Sum) {
    compute_plainly<Sum>(job, tiles.column(blockIdx.x) * plain_stencil_threads,
                         tiles.row(blockIdx.x), plain_stencil_threads, 1);
  });
}

template <class Op>
void enqueue_plain(const Stencil<Op>& job, cudaStream_t stream) {
  const Tiles tiles(job.row_elements(), job.size.height, plain_stencil_threads, 1);
  launch(plain_stencil_kernel<Op>, {tiles.count, plain_stencil_threads}, stream, job, tiles);
}

}  // namespace pixmill::cuda

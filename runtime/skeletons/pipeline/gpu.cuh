// A thread works out a few pixels of one column, which share its taps, and then stores them.
#pragma once

#include "gpu/slabs.cuh"
#include "skeletons/pipeline/job.hpp"
#include "skeletons/pipeline/tuning.cuh"

namespace pixmill {
namespace cuda {

template <class Job, class Filter>
__global__ void __launch_bounds__(warp_size* pipeline_warps)
    pipeline_kernel(Slab slab, const __grid_constant__ Job job, Filter filter) {
  wait_for_stream();
  constexpr int rows = pipeline_rows<Job, Filter>;
  const auto [width, height] = job.size;
  const int x = blockIdx.x * warp_size + threadIdx.x;
  const int top = (slab.y() * pipeline_warps + threadIdx.y) * rows;
  if (x >= width || top >= height) return;
  job.with_frame(slab.z(), [&](const auto& frame) {
    decltype(job.compute(frame, filter, x, top)) results[rows];
#pragma unroll
    for (int r = 0; r < rows; ++r)
      results[r] = job.compute(frame, filter, x, lesser(top + r, job.size.height - 1));
#pragma unroll
    for (int r = 0; r < rows; ++r) {
      if (top + r < job.size.height) job.store(frame, results[r], x, top + r);
    }
  });
}

}  // namespace cuda

template <Fused Job>
void enqueue(const Job& job, cudaStream_t stream) {
  job.with_filter([&]<class Filter>(const Filter& filter) {
    using namespace cuda;
    const dim3 blocks =
        blocks_over(job.size, warp_size, pipeline_warps * pipeline_rows<Job, Filter>, job.count());
    launch_slabs(pipeline_kernel<Job, Filter>, {blocks, dim3(warp_size, pipeline_warps)}, stream,
                 job, filter);
  });
}

}  // namespace pixmill

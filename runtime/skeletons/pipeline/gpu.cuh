// A thread works out a few pixels of one column, which share its taps, and then stores them.
#pragma once

#include "gpu/slabs.cuh"
#include "skeletons/pipeline/job.hpp"
#include "skeletons/pipeline/tuning.cuh"

namespace pixmill {
namespace cuda {

template <int Rows, class Job, class Filter>
__global__ void __launch_bounds__(warp_size* pipeline_warps)
    pipeline_kernel(Slab slab, const __grid_constant__ Job job, Filter filter) {
  wait_for_stream();
  const auto [width, height] = job.size;
  const int x = blockIdx.x * warp_size + threadIdx.x;
  const int top = (slab.y() * pipeline_warps + threadIdx.y) * Rows;
  if (x >= width || top >= height) return;
  job.with_frame(slab.z(), [&](const auto& frame) {
    decltype(job.compute(frame, filter, x, top)) results[Rows];
#pragma unroll
    for (int r = 0; r < Rows; ++r)
      results[r] = job.compute(frame, filter, x, lesser(top + r, job.size.height - 1));
#pragma unroll
    for (int r = 0; r < Rows; ++r) {
      if (top + r < job.size.height) job.store(frame, results[r], x, top + r);
    }
  });
}

template <int Rows, class Job, class Filter>
void launch_pipeline(const Job& job, const Filter& filter, cudaStream_t stream) {
  const dim3 blocks = blocks_over(job.size, warp_size, pipeline_warps * Rows, job.count());
  launch_slabs(pipeline_kernel<Rows, Job, Filter>, {blocks, dim3(warp_size, pipeline_warps)},
               stream, job, filter);
}

}  // namespace cuda

template <Fused Job>
void enqueue(const Job& job, cudaStream_t stream) {
  job.with_filter([&]<class Filter>(const Filter& filter) {
    using namespace cuda;
    if (Index{job.size.width} * job.size.height * frames::in_launch() >= large_pipeline_pixels)
      return launch_pipeline<large_pipeline_rows<Filter>>(job, filter, stream);
    launch_pipeline<pipeline_rows<Job, Filter>>(job, filter, stream);
  });
}

}  // namespace pixmill

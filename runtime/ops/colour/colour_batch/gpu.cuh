// The frames lie side by side along the grid's x, which alone has room for any number of them.
#pragma once

#include "ops/colour/colour_batch/job.hpp"
#include "skeletons/pixels/gpu.cuh"

namespace pixmill {
namespace cuda {

template <class From, class To, int Width, class List>
__global__ void __launch_bounds__(run_threads) pixel_batch_kernel(List list, NppiSize size) {
  wait_for_stream();
  const unsigned across = PatchGrid<Width>::across(size);
  convert_frame<From, To, Width>(list.frame(blockIdx.x / across, size), blockIdx.x % across);
}

}  // namespace cuda

template <class List, class From, class To>
void enqueue(const ColourBatchJob<List, From, To>& job, cudaStream_t stream) {
  using namespace cuda;
  constexpr int width = patch_width<From, To>();
  const NppiSize size = job.roi.size();
  if (size.height == 0) return;
  launch_early(pixel_batch_kernel<From, To, width, List>,
               PatchGrid<width>::of(size, job.list.count), stream, job.list, size);
}

}  // namespace pixmill

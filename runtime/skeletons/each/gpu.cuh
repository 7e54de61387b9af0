#pragma once

#include "gpu/launch.cuh"
#include "skeletons/each/job.hpp"
#include "skeletons/each/tuning.cuh"

namespace pixmill {
namespace cuda {

template <class Op>
__device__ void take_item(const Op& op) {
  const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < op.count()) op(static_cast<decltype(op.count())>(i));
}

template <class Op>
__global__ void each_kernel(const __grid_constant__ Op op) {
  wait_for_stream();
  take_item(op);
}

}  // namespace cuda

template <class Op>
void enqueue(const Each<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  const auto blocks = static_cast<unsigned>(divide_up<Index>(job.op.count(), each_threads));
  if (blocks > 0) launch_early(each_kernel<Op>, {blocks, each_threads}, stream, job.op);
}

}  // namespace pixmill

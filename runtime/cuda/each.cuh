#pragma once

#include "cuda/launch.cuh"
#include "jobs/each.hpp"

namespace pixmill {
namespace cuda {

inline constexpr unsigned each_threads = 64;

template <class Op>
__global__ void each_kernel(Op op) {
  const unsigned i = blockIdx.x * each_threads + threadIdx.x;
  if (i < op.count()) op(static_cast<int>(i));
}

}  // namespace cuda

template <class Op>
void enqueue(const Each<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  launch(each_kernel<Op>, {divide_up<unsigned>(job.op.count(), each_threads), each_threads}, stream,
         job.op);
}

}  // namespace pixmill

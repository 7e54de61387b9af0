// A thread takes one element of several rows, and fetches all before it stores any.
#pragma once

#include "gpu/head_start.cuh"
#include "gpu/slabs.cuh"
#include "skeletons/gather/job.hpp"
#include "skeletons/gather/tuning.cuh"

namespace pixmill {
namespace cuda {

template <class Op>
__global__ void __launch_bounds__(gather_threads)
    gather_kernel(Slab slab, const __grid_constant__ HeadStart head, Op op) {
  constexpr int rows = gather_rows<Op>;
  prefetch(head);
  wait_for_turn();
  const unsigned x = blockIdx.x * gather_threads + threadIdx.x;
  const int top = slab.y() * rows;
  if (x >= op.size.width) return;
  auto fetch = op.column(x);
  decltype(fetch(0)) gathered[rows];
  const auto column = pinned(op.destination.at(x * op.stride, 0));
  if (rows > op.size.height - top) {
#pragma unroll 1
    for (int y = top; y < op.size.height; ++y) {
      if (const auto [value, wanted] = fetch(y); wanted) *column.row(y) = value;
    }
    return;
  }
#pragma unroll
  for (int r = 0; r < rows; ++r) gathered[r] = fetch(top + r);
#pragma unroll
  for (int r = 0; r < rows; ++r) {
    if (gathered[r].wanted) *column.row(top + r) = gathered[r].value;
  }
}

}  // namespace cuda

template <class Op>
void enqueue(const Gather<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  const dim3 blocks = blocks_over(job.op.size, gather_threads, gather_rows<Op>, 1);
  Traffic traffic;
  if constexpr (requires { job.op.list_reads(traffic); }) job.op.list_reads(traffic);
  launch_slabs(gather_kernel<Op>, {blocks, gather_threads}, stream,
               traffic.writes(job.op.destination), job.op);
}

}  // namespace pixmill

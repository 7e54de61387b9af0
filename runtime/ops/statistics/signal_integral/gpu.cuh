// A block for each part, in both passes. The second finds much of the signal still in L2.
#pragma once

#include "gpu/launch.cuh"
#include "gpu/pack.cuh"
#include "ops/statistics/signal_integral/job.hpp"

namespace pixmill {
namespace cuda {

inline constexpr int running_threads = 256;

template <class Number>
struct BlockSums {
  Number before;  // of the threads before this one
  Number all;
};

template <class Number>
__device__ BlockSums<Number> sum_across_block(Number value) {
  __shared__ Number of_warps[running_threads / warp_size];
  const Number so_far = Warp::inclusive_sum(value);
  __syncthreads();
  if (Warp::rank() == warp_size - 1) of_warps[Warp::index()] = so_far;
  __syncthreads();
  BlockSums<Number> sums{so_far - value, 0};
  for (int warp = 0; warp < running_threads / warp_size; ++warp) {
    if (warp < Warp::index()) sums.before += of_warps[warp];
    sums.all += of_warps[warp];
  }
  return sums;
}

template <class Op>
__global__ void __launch_bounds__(running_threads) part_sums_kernel(SignalIntegralJob<Op> job) {
  wait_for_stream();
  const Index end = job.start_of(blockIdx.x + 1);
  typename Op::Number sum = 0;
#pragma unroll 8
  for (Index i = job.start_of(blockIdx.x) + threadIdx.x; i < end; i += running_threads) {
    sum += job.source[i];
  }
  sum = sum_across_block(sum).all;
  if (Block::rank() == 0) job.sums[blockIdx.x] = sum;
}

template <class Op>
__global__ void __launch_bounds__(running_threads) running_sum_kernel(SignalIntegralJob<Op> job) {
  wait_for_stream();
  using Number = typename Op::Number;
  constexpr int n = SignalIntegralJob<Op>::tile / running_threads;
  using Run = Pack<Number, n>;
  Number carry = 0;
  for (unsigned part = threadIdx.x; part < blockIdx.x; part += running_threads) {
    carry += job.sums[part];
  }
  carry = sum_across_block(carry).all;

  const bool is_aligned =
      (address_of(job.source) | address_of(job.destination)) % alignof(Run) == 0;
  const Index end = job.start_of(blockIdx.x + 1);
  for (Index tile = job.start_of(blockIdx.x); tile < end; tile += job.tile) {
    const Index at = tile + threadIdx.x * n;
    const bool is_whole = is_aligned && at + n <= end;
    const Run values = is_whole
                           ? Run::load(job.source + at)
                           : Run::of([&](int i) { return at + i < end ? job.source[at + i] : 0; });
    Number sum = 0;
    for (int i = 0; i < n; ++i) sum += values[i];
    const BlockSums<Number> sums = sum_across_block(sum);
    sum = carry + sums.before;
    carry += sums.all;
    const Run results = Run::of([&](int i) { return (sum += values[i]) - values[i]; });
    if (is_whole) {
      results.store(job.destination + at);
    } else {
      for (int i = 0; i < n; ++i) {
        if (at + i < end) job.destination[at + i] = results[i];
      }
    }
  }
}

}  // namespace cuda

template <class Op>
void enqueue(const SignalIntegralJob<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  const Grid grid{static_cast<unsigned>(job.parts()), running_threads};
  if (job.parts() > 1) launch_early(part_sums_kernel<Op>, grid, stream, job);
  launch_early(running_sum_kernel<Op>, grid, stream, job);
}

}  // namespace pixmill

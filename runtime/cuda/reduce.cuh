// A block for each part, then one block over the parts, in the order that jobs/reduce.hpp fixes.
#pragma once

#include "cuda/launch.cuh"
#include "cuda/pack.cuh"
#include "jobs/reduce.hpp"

namespace pixmill {
namespace cuda {

// The result is the first thread's.
template <class Op>
__device__ typename Op::State merge_lanes(typename Op::State state) {
  __shared__ typename Op::State states[Reduce<Op>::lanes];
  const int lane = Block::rank();
  for (int half = Reduce<Op>::lanes / 2; half > 0; half /= 2) {
    if (lane >= half && lane < 2 * half) states[lane] = state;
    __syncthreads();
    if (lane < half) Op::merge(state, states[lane + half]);
  }
  return state;
}

template <class Op, bool Aligned>
__global__ void __launch_bounds__(Reduce<Op>::lanes) reduce_parts_kernel(Reduce<Op> job) {
  wait_for_stream();
  using Source = typename Op::Source;
  constexpr int lanes = Reduce<Op>::lanes;
  constexpr int in_flight = 4;
  const auto load = [](const Source* pixel) {
    return Aligned ? Pack<Source, 1>::load(pixel)[0] : *pixel;
  };
  typename Op::State state{};
  for (Index y = blockIdx.x; y < job.size.height; y += gridDim.x) {
    const Source* first = job.first.row(static_cast<int>(y));
    const Source* second = job.second.row(static_cast<int>(y));
    for (int x = Block::rank(); x < job.size.width; x += in_flight * lanes) {
      Source a[in_flight];
      Source b[in_flight];
#pragma unroll
      for (int i = 0; i < in_flight; ++i) {
        const int nearest = lesser(x + i * lanes, job.size.width - 1);
        a[i] = load(first + nearest);
        b[i] = load(second + nearest);
      }
#pragma unroll
      for (int i = 0; i < in_flight; ++i) {
        if (x + i * lanes < job.size.width) Op::add(state, a[i], b[i]);
      }
    }
  }
  state = merge_lanes<Op>(state);
  if (Block::rank() == 0) job.partials[blockIdx.x] = state;
}

template <class Op>
__global__ void __launch_bounds__(Reduce<Op>::lanes) reduce_finish_kernel(Reduce<Op> job) {
  wait_for_stream();
  typename Op::State state{};
#pragma unroll 4
  for (int part = Block::rank(); part < job.parts(); part += Reduce<Op>::lanes) {
    Op::merge(state, job.partials[part]);
  }
  state = merge_lanes<Op>(state);
  if (Block::rank() == 0) Op::finish(state, job.pixels(), job.results);
}

}  // namespace cuda

template <class Op>
void enqueue(const Reduce<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  constexpr std::size_t pixel = sizeof(typename Op::Source);
  const bool aligned = job.first.rows_aligned_to(pixel) && job.second.rows_aligned_to(pixel);
  launch_early(aligned ? reduce_parts_kernel<Op, true> : reduce_parts_kernel<Op, false>,
               {job.parts(), job.lanes}, stream, job);
  launch_early(reduce_finish_kernel<Op>, {1, job.lanes}, stream, job);
}

}  // namespace pixmill

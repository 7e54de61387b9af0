// A block for each part of each pair, and then one for each channel of each pair.
#pragma once

#include "gpu/every_value.cuh"
#include "gpu/ordered_sum.cuh"
#include "ops/statistics/quality/job.hpp"

namespace pixmill {
namespace cuda {

template <class Op>
__global__ void __launch_bounds__(QualityJob<Op>::threads)
    pair_parts_kernel(const __grid_constant__ QualityJob<Op> job) {
  using Job = QualityJob<Op>;
  using Source = typename Op::Source;
  wait_for_stream();
  const int index = blockIdx.x;
  const int part = blockIdx.y;
  const auto pair = job.pairs[index];
  const int parts = Job::parts_of(pair.size);
  if (part >= parts) return;

  Pixel<Source, 2> origins[Job::computed];
  for (int c = 0; c < Job::computed; ++c) origins[c] = Job::origin(pair, c);
  typename Op::Sums sums[Job::computed]{};
  const EveryValue<Source, Op::channels, 2> values{{pair.images[0], pair.images[1]},
                                                   pair.size.height,
                                                   {pair.size.width, true},
                                                   part * blockDim.x + threadIdx.x,
                                                   parts * blockDim.x};
  values.walk([&](Pixel<Source, 2> both, int c) {
    if (c < Job::computed) Op::add(sums[c], both, origins[c]);
  });

#pragma unroll
  for (int c = 0; c < Job::computed; ++c) {
    if (c > 0) Block::sync();
    sums[c] = block_sum<Job::threads>(sums[c]);
  }
  if (Block::rank() > 0) return;
#pragma unroll
  for (int c = 0; c < Job::computed; ++c) {
    if (parts == 1) {
      job.finish(pair, index, c, sums[c]);
    } else {
      Job::partial(pair, part, c) = sums[c];
    }
  }
}

template <class Op>
__global__ void pair_totals_kernel(const __grid_constant__ QualityJob<Op> job) {
  using Job = QualityJob<Op>;
  wait_for_stream();
  const int index = blockIdx.x;
  const int channel = blockIdx.y;
  const auto pair = job.pairs[index];
  const int parts = Job::parts_of(pair.size);
  if (parts == 1) return;
  typename Op::Sums sums{};
  if (Block::rank() < parts) sums = Job::partial(pair, Block::rank(), channel);
  sums = block_sum<Job::most_parts>(sums);
  if (Block::rank() == 0) job.finish(pair, index, channel, sums);
}

}  // namespace cuda

template <class Op>
void enqueue(const QualityJob<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  const int parts = job.parts_of(job.pairs.largest);
  launch_early(pair_parts_kernel<Op>, {dim3(job.pairs.count, parts), job.threads}, stream, job);
  if (parts == 1) return;
  launch_early(pair_totals_kernel<Op>, {dim3(job.pairs.count, job.computed), job.most_parts},
               stream, job);
}

}  // namespace pixmill

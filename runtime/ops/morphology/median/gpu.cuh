// Chooses a median's kernel by its window: sorting networks for small ones, bit planes up to 64 by
// 64 pixels, and plain counting beyond.
#pragma once

#include "ops/morphology/median/networks.cuh"
#include "ops/morphology/median/planes.cuh"

namespace pixmill {
namespace cuda {

inline constexpr int counted_median_threads = 128;

// Finds a key from its top bit down, by counting the keys below a guess.
template <class Op>
__global__ void __launch_bounds__(counted_median_threads)
    counted_median_kernel(MedianJob<Op> job, Tiles tiles) {
  const int x = tiles.column(blockIdx.x) * counted_median_threads + Block::rank();
  const int y = tiles.row(blockIdx.x);
  const int channel = blockIdx.y;
  if (x >= job.size.width) return;
  job.destination.row(y)[x * job.layout.channels + channel] = job.median([&](int rank) {
    Npp32u found = 0;
#pragma unroll 1
    for (Npp32u bit = 1U << (Op::key_bits - 1); bit != 0; bit /= 2) {
      int below = 0;
#pragma unroll 1
      for (int i = 0; i < job.aperture.size.height; ++i) {
#pragma unroll 1
        for (int j = 0; j < job.aperture.size.width; ++j) {
          const auto pixel =
              job.source.at(x + j + job.aperture.corner.x, y + i + job.aperture.corner.y, channel);
          below += Op::key(pixel) < (found | bit) ? 1 : 0;
        }
      }
      if (below <= rank) found |= bit;
    }
    return static_cast<typename Op::Key>(found);
  });
}

}  // namespace cuda

template <class Op>
void enqueue(const MedianJob<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  // Slow to compile, so only the commonest depth has it.
  if constexpr (Op::key_bits == 8) {
    if (NetworkMedian<Op, SquareNetwork<Op, 9>>::enqueue(job, stream)) return;
  }
  if (NetworkMedian<Op, SquareNetwork<Op, 3>>::enqueue(job, stream) ||
      NetworkMedian<Op, SquareNetwork<Op, 5>>::enqueue(job, stream) ||
      NetworkMedian<Op, SquareNetwork<Op, 7>>::enqueue(job, stream) ||
      NetworkMedian<Op, PaddedNetwork<Op>>::enqueue(job, stream) ||
      PlaneMedian<Op, 32>::enqueue(job, stream) || PlaneMedian<Op, 64>::enqueue(job, stream)) {
    return;
  }
  const Tiles tiles(job.size.width, job.size.height, counted_median_threads, 1);
  launch(counted_median_kernel<Op>,
         {dim3(tiles.count, job.layout.computed), counted_median_threads}, stream, job, tiles);
}

}  // namespace pixmill

// A block counts a band of one tile's rows: bytes in shared memory, and 16 bits in scratch itself.
#pragma once

#include "ops/statistics/equalise/op.hpp"
#include "skeletons/each/gpu.cuh"
#include "skeletons/gather/gpu.cuh"

namespace pixmill {
namespace cuda {

inline constexpr int tone_threads = 256;
inline constexpr int tones_in_band = 16 * tone_threads;

template <class T>
__global__ void __launch_bounds__(tone_threads)
    count_tones_kernel(const __grid_constant__ ToneTiles<T> tiles, int band_rows, Tiles bands) {
  constexpr bool fits = ToneTiles<T>::bins == tone_threads;
  __shared__ Npp32u own[tone_threads];
  own[Block::rank()] = 0;
  wait_for_stream();
  Block::sync();
  const int index = bands.column(blockIdx.x);
  const int top = bands.row(blockIdx.x) * band_rows;
  const int rows = lesser(band_rows, tiles.tile.height - top);
  Npp32u* counts = tiles.counts + Index{index} * tiles.bins;
  for (int y = top + Warp::index(); y < top + rows; y += tone_threads / warp_size) {
    const T* row = tiles.row(index, y);
    for (int x = Warp::rank(); x < tiles.tile.width; x += warp_size)
      atomicAdd((fits ? own : counts) + row[tiles.column(index, x)], 1U);
  }
  if constexpr (fits) {
    Block::sync();
    if (own[Block::rank()] > 0) atomicAdd(counts + Block::rank(), own[Block::rank()]);
  }
}

}  // namespace cuda

template <class T>
void enqueue(const CountTones<T>& job, cudaStream_t stream) {
  using namespace cuda;
  const int rows =
      round_up(greater(tones_in_band / job.tiles.tile.width, 1), tone_threads / warp_size);
  const Tiles bands(job.tiles.count(), job.tiles.tile.height, 1, rows);
  launch_early(count_tones_kernel<T>, {bands.count, tone_threads}, stream, job.tiles, rows, bands);
}

template <class T>
void enqueue(const Equalisation<T>& job, cudaStream_t stream) {
  job.steps([stream](const auto& step) { enqueue(step, stream); });
}

}  // namespace pixmill

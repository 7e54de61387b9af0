// The usual layer: half the size, with a few taps. A thread loads one element of all its block's
// source rows at once, and the rows of the layer share them. The sums are those of gpu.cuh.
#pragma once

#include "gpu/launch.cuh"
#include "gpu/pack.cuh"
#include "ops/filters/pyramid/job.hpp"

namespace pixmill::cuda {

inline constexpr int halving_threads = 256;
inline constexpr int halving_rows = 8;

template <class T, int Rows>
__device__ void load_column(const Bordered<T>& source, int x, int channel, int top,
                            T (&values)[Rows]) {
  const int own = source.border.column(x);
  if (own == Border::nowhere) return;
  const Index element = Index{own} * source.channels + channel;
  if (source.border.rows.holds(top, Rows)) {
    const auto column = pinned(source.view.at(element, top));
#pragma unroll
    for (int i = 0; i < Rows; ++i) values[i] = *column.row(i);
    return;
  }
  // All rows first, so that no call lies between two loads.
  int rows[Rows];
#pragma unroll
  for (int i = 0; i < Rows; ++i) rows[i] = source.border.row(top + i);
  const auto column = pinned(source.view.at(element, 0));
#pragma unroll
  for (int i = 0; i < Rows; ++i)
    values[i] = rows[i] == Border::nowhere ? T{} : *column.row(rows[i]);
}

template <class Op, int Taps>
__global__ void PIXMILL_BOUNDS(halving_threads, 5)
    halving_kernel(const __grid_constant__ PyramidJob<Op> job, Tiles tiles, int tile_pixels) {
  wait_for_stream();
  using T = typename Op::Element;
  // Each half of the block then makes half of the rows.
  constexpr int rows = halving_rows / 2;
  using Sums = Pack<float, rows>;
  __shared__ Sums columns[2][halving_threads];
  const int channels = job.source.channels;
  const auto pixel_of = [channels](int i) { return channels == 3 ? i / 3 : i >> channels / 2; };
  const int left = tiles.column(blockIdx.x) * tile_pixels;
  const int pixels = lesser(tile_pixels, job.size.width - left);
  // The last block overlaps the one above it, so that none reads past the last window.
  const int top = lesser(tiles.row(blockIdx.x) * halving_rows, job.size.height - halving_rows);
  float weights[Taps];
#pragma unroll
  for (int i = 0; i < Taps; ++i) weights[i] = job.op.taps_of(0).weight(i);

  if (const int pixel = pixel_of(Block::rank()); pixel < 2 * (pixels - 1) + Taps) {
    T values[2 * (halving_rows - 1) + Taps]{};
    load_column(job.source, 2 * left - Taps / 2 + pixel, Block::rank() - pixel * channels,
                2 * top - Taps / 2, values);
#pragma unroll
    for (int half = 0; half < 2; ++half) {
      float sums[rows]{};
#pragma unroll
      for (int r = 0; r < rows; ++r) {
#pragma unroll
        for (int i = 0; i < Taps; ++i)
          sums[r] =
              std::fma(widen_as_int<float>(values[2 * (half * rows + r) + i]), weights[i], sums[r]);
      }
      columns[half][Block::rank()] = Sums::of([&](int r) { return sums[r]; });
    }
  }
  __syncthreads();

  const int half = Block::rank() / (halving_threads / 2);
  const int element = Block::rank() % (halving_threads / 2);
  if (element >= pixels * channels) return;
  float sums[rows]{};
#pragma unroll
  for (int i = 0; i < Taps; ++i) {
    const Sums column = columns[half][element + (pixel_of(element) + i) * channels];
#pragma unroll
    for (int r = 0; r < rows; ++r) sums[r] = std::fma(column[r], weights[i], sums[r]);
  }
  const auto out = pinned(job.destination.at(Index{left} * channels + element, top + half * rows));
#pragma unroll
  for (int r = 0; r < rows; ++r) *out.row(r) = truncate<T>(sums[r]);
}

// False unless the job suits this kernel.
template <int Taps, class Op>
bool enqueue_halving(const PyramidJob<Op>& job, cudaStream_t stream) {
  if (!job.op.halves(job.size) || job.op.most_taps() != Taps || job.size.height < halving_rows)
    return false;
  const int pixels = (halving_threads / job.source.channels - Taps) / 2 / 4 * 4;
  const Tiles tiles(job.size.width, job.size.height, pixels, halving_rows);
  launch_early(halving_kernel<Op, Taps>, {tiles.count, halving_threads}, stream, job, tiles,
               pixels);
  return true;
}

}  // namespace pixmill::cuda

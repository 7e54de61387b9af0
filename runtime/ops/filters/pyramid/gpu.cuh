// A block lists the taps of its rows, sums down the source's columns into shared memory, and then
// across those. In both passes a thread has one element of every row.
#pragma once

#include "gpu/launch.cuh"
#include "gpu/pack.cuh"
#include "ops/filters/pyramid/halving.cuh"

namespace pixmill {
namespace cuda {

inline constexpr int layer_threads = 128;
inline constexpr int layer_rows = 8;

// Tap `i` of each of a block's rows. One that a row lacks, or that sees the constant, is nowhere.
struct alignas(16) LayerTaps {
  int rows[layer_rows];
  float weights[layer_rows];
};

// Returns whether any is nowhere, once the whole block can read them.
template <class Op>
__device__ bool list_taps(const PyramidJob<Op>& job, int top, LayerTaps* taps) {
  bool has_gaps = false;
  for (int i = Block::rank(); i < job.op.most_taps() * layer_rows; i += layer_threads) {
    const int r = i % layer_rows, tap = i / layer_rows;
    const auto down = job.op.taps_of(top + lesser(r, job.size.height - 1 - top));
    taps[tap].rows[r] =
        tap < down.count() ? job.source.border.row(down.source(tap)) : Border::nowhere;
    taps[tap].weights[r] = tap < down.count() ? down.weight(tap) : 0;
    has_gaps |= taps[tap].rows[r] == Border::nowhere;
  }
  return Block::sync_any(has_gaps);
}

// Few loads can be in flight while each has a test before it.
template <bool HasGaps, class T>
__device__ void sum_down(View<const T> column, const LayerTaps* taps, int count,
                         float (&sums)[layer_rows]) {
#pragma unroll(HasGaps ? 1 : 5)
  for (int i = 0; i < count; ++i) {
    const LayerTaps tap = taps[i];
#pragma unroll
    for (int r = 0; r < layer_rows; ++r) {
      const T value = HasGaps && tap.rows[r] == Border::nowhere ? T{} : *column.row(tap.rows[r]);
      sums[r] = std::fma(widen_as_int<float>(value), tap.weights[r], sums[r]);
    }
  }
}

template <class Op>
__global__ void __launch_bounds__(layer_threads)
    layer_kernel(const __grid_constant__ PyramidJob<Op> job, Tiles tiles, int tile_pixels) {
  wait_for_stream();
  using Sums = Pack<float, layer_rows>;
  auto* taps = reinterpret_cast<LayerTaps*>(dynamic_shared());
  auto* columns = reinterpret_cast<Sums*>(taps + job.op.most_taps());
  const int channels = job.source.channels;
  const int left = tiles.column(blockIdx.x) * tile_pixels;
  const int right = left + lesser(tile_pixels, job.size.width - left);
  const int top = tiles.row(blockIdx.x) * layer_rows;
  const Span span = job.sources_of(left, right);
  const bool has_gaps = list_taps(job, top, taps);

  for (int i = Block::rank(); i < (span.end - span.begin) * channels; i += layer_threads) {
    const int pixel = channels == 3 ? i / 3 : i >> channels / 2;
    const int x = job.source.border.column(span.begin + pixel);
    float sums[layer_rows]{};
    if (x != Border::nowhere) {
      const auto column = pinned(job.source.view.at(Index{x - pixel} * channels + i, 0));
      has_gaps ? sum_down<true>(column, taps, job.op.most_taps(), sums)
               : sum_down<false>(column, taps, job.op.most_taps(), sums);
    }
    columns[i] = Sums::of([&](int r) { return sums[r]; });
  }
  __syncthreads();

  for (int i = Block::rank(); i < (right - left) * channels; i += layer_threads) {
    const int pixel = channels == 3 ? i / 3 : i >> channels / 2;
    const auto across = job.op.taps_of(left + pixel);
    float sums[layer_rows]{};
    for (int j = 0; j < across.count(); ++j) {
      const Sums column = columns[(across.source(j) - span.begin - pixel) * channels + i];
      const float weight = across.weight(j);
#pragma unroll
      for (int r = 0; r < layer_rows; ++r) sums[r] = std::fma(column[r], weight, sums[r]);
    }
    const auto out = pinned(job.destination.at(Index{left} * channels + i, top));
#pragma unroll
    for (int r = 0; r < layer_rows; ++r) {
      if (r < job.size.height - top) *out.row(r) = truncate<typename Op::Element>(sums[r]);
    }
  }
}

}  // namespace cuda

template <class Op>
void enqueue(const PyramidJob<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  if constexpr (Op::shrinks) {
    if (enqueue_halving<5>(job, stream) || enqueue_halving<3>(job, stream)) return;
  }
  // A little under a whole number of rounds, so that the halo starts no new one.
  const int pixels = (layer_threads - 8) / job.source.channels;
  const Tiles tiles(job.size.width, job.size.height, pixels, layer_rows);
  const std::size_t bytes = job.op.most_taps() * sizeof(LayerTaps) +
                            sizeof(float) * layer_rows *
                                job.op.source_pixels(pixels, job.size.width) * job.source.channels;
  launch_early(layer_kernel<Op>, {tiles.count, layer_threads, bytes}, stream, job, tiles, pixels);
}

}  // namespace pixmill

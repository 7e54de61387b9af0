// Fills the stored scales of a similarity measure. A grid's y is the pair of a slab of the batch.
#pragma once

#include "gpu/launch.cuh"
#include "gpu/pack.cuh"
#include "ops/statistics/similarity/job.hpp"

namespace pixmill::cuda {

inline constexpr int halve_threads = 128;
inline constexpr int halve_run = 4;

template <class Measure>
__global__ void __launch_bounds__(halve_threads)
    halve_kernel(const __grid_constant__ SimilarityBy<Measure> job, int first_pair, int index,
                 Tiles tiles) {
  wait_for_stream();
  const auto pyramid = job.pyramid(first_pair + blockIdx.y, blockIdx.x % job.channels);
  const auto below = pyramid.level(index - 1);
  const ScaledPair to = pyramid.scale(below.next());
  const unsigned tile = blockIdx.x / job.channels;
  const int x = tiles.column(tile) * halve_threads + Block::rank();
  const int y = tiles.row(tile) * halve_run;
  if (x < to.size.width && y < to.size.height)
    Pyramid<Measure>::template halve<halve_run>(pyramid.scale(below), to, x, y);
}

// A block makes a stretch of one row of means. Its threads first add up columns of the source, a
// pack each and two columns to a word.
struct Squares {
  static constexpr int threads = 256;
  static constexpr int elements = threads * widest_access;
  static constexpr int largest_side = 0xFFFF / 0xFF;

  // Reflection at the right edge can reach two squares back.
  static int stretch(int side, int channels) {
    return side > largest_side ? threads : (elements - widest_access) / (side * channels) - 2;
  }
};

__device__ inline void sum_columns(View<const Npp8u> image, NppiSize size, int first, int top,
                                   int side, Npp16u* sums) {
  using Bytes = Pack<Npp8u, widest_access>;
  const int margin = image.rows_aligned_to(widest_access) ? 0 : widest_access;
  Npp32u even[Bytes::words]{};
  Npp32u odd[Bytes::words]{};
  const auto add = [&](const Bytes& bytes) {
    for (int i = 0; i < Bytes::words; ++i) {
      even[i] += bytes.word[i] & 0x00FF00FF;
      odd[i] += __byte_perm(bytes.word[i], 0, 0x4341);
    }
  };
  const auto start = [&](int i) { return image.row(reflected(top + i, size.height)) + first; };
  if (first >= margin && first <= size.width - widest_access - margin) {
    constexpr int in_flight = 4;
    for (int i = 0; i < side; i += in_flight) {
      Straddle<Npp8u, widest_access> rows[in_flight];
#pragma unroll
      for (int r = 0; r < in_flight; ++r)
        rows[r] = Straddle<Npp8u, widest_access>(start(lesser(i + r, side - 1)));
#pragma unroll
      for (int r = 0; r < in_flight; ++r) {
        if (i + r < side) add(rows[r].get());
      }
    }
  } else {
#pragma unroll 2
    for (int i = 0; i < side; ++i) {
      const Npp8u* row = start(i);
      add(Bytes::of([&](int k) -> Npp8u { return k < size.width - first ? row[k] : 0; }));
    }
  }
  auto* pairs = reinterpret_cast<uint2*>(sums);
  for (int i = 0; i < Bytes::words; ++i)
    pairs[i] = {__byte_perm(even[i], odd[i], 0x5410), __byte_perm(even[i], odd[i], 0x7632)};
}

template <class Measure>
__global__ void __launch_bounds__(Squares::threads)
    squares_kernel(const __grid_constant__ SimilarityBy<Measure> job, int first_pair, int stretch,
                   Tiles tiles) {
  __shared__ __align__(widest_access) Npp16u sums[2][Squares::elements];
  wait_for_stream();
  const auto pair = job.pairs[first_pair + blockIdx.y];
  const auto level = Pyramid<Measure>::level(pair.size, 0);
  const auto [width, height] = pair.size;
  const int channels = job.channels;
  const int side = Measure::first_factor(pair.size);
  const int left = tiles.column(blockIdx.x) * stretch;
  const int count = lesser(stretch, level.size.width - left);
  const int y = tiles.row(blockIdx.x);

  const bool sums_columns = side <= Squares::largest_side;
  const int begin =
      clamped(left * side - side / 2, 0, width - 2 * side) * channels & -widest_access;
  const int end = lesser((left + count) * side - side / 2, width) * channels;
  const int own = Block::rank() * widest_access;
  if (sums_columns && own < end - begin) {
    for (const auto& image : pair.images) {
      for (int i = 0; i < side; ++i)
        prefetch(image.row(reflected(y * side - side / 2 + i, height)) + begin + own);
    }
#pragma unroll
    for (int k = 0; k < 2; ++k) {
      sum_columns(pair.images[k], {width * channels, height}, begin + own, y * side - side / 2,
                  side, sums[k] + own);
    }
  }
  Block::sync();

  for (int c = 0; c < channels; ++c) {
    const Pyramid<Measure> pyramid(pair, c, channels);
    for (int x = left + Block::rank(); x < left + count; x += Squares::threads) {
      unsigned totals[2]{};
      for (int j = 0; sums_columns && j < side; ++j) {
        const int element = reflected(x * side - side / 2 + j, width) * channels + c - begin;
        for (int k = 0; k < 2; ++k) totals[k] += sums[k][element];
      }
      pyramid.scale(level).at(
          x, y) = {sums_columns ? ScaledPair::Both{pyramid.mean_of_square(totals[0], side),
                                                   pyramid.mean_of_square(totals[1], side)}
                                : pyramid.square_mean(x, y)};
    }
  }
}

template <class Measure>
void fill_pyramids(const SimilarityBy<Measure>& job, int first_pair, int pairs,
                   cudaStream_t stream) {
  auto level = Pyramid<Measure>::level(job.pairs.largest, 0);
  if constexpr (Measure::levels == 1) {
    if (!level.is_stored) return;
    const int stretch = Squares::stretch(Measure::first_factor(job.pairs.largest), job.channels);
    const Tiles tiles(level.size.width, level.size.height, stretch, 1);
    launch_early(squares_kernel<Measure>, {dim3(tiles.count, pairs), Squares::threads}, stream, job,
                 first_pair, stretch, tiles);
  } else {
    for (level = level.next(); level.index != Measure::levels; level = level.next()) {
      const Tiles tiles(level.size.width, level.size.height, halve_threads, halve_run);
      launch_early(halve_kernel<Measure>, {dim3(tiles.count * job.channels, pairs), halve_threads},
                   stream, job, first_pair, level.index, tiles);
    }
  }
}

}  // namespace pixmill::cuda

// One kernel scores the tiles of every scale, and another adds up each pyramid's tiles.
#pragma once

#include "gpu/ordered_sum.cuh"
#include "ops/statistics/similarity/scales.cuh"

namespace pixmill {
namespace cuda {

// A thread first weighs one column of the tile and its surround, and then a run of one row.
template <class Measure>
struct ScoreTile {
  using Levels = Pyramid<Measure>;
  static constexpr int threads = Levels::tile_width + SsimWindow::side - 1;
  static constexpr int rows = Levels::tile_height;
  static constexpr int run = rows;
  static constexpr int shift = Measure::margin - SsimWindow::reach;

  // The padding keeps the rows' packs in different banks.
  alignas(widest_access) float columns[SsimWindow::terms][rows][threads + 4];

  __device__ void weigh_column(const ScaledPair& scale, int left, int top) {
    constexpr int count = rows + SsimWindow::side - 1;
    const int x = clamped(left + shift + Block::rank(), 0, scale.size.width - 1);
    ScaledPair::Both pixels[count];
    scale.with_reader([&](auto read) {
#pragma unroll
      for (int i = 0; i < count; ++i)
        pixels[i] = read(x, clamped(top + shift + i, 0, scale.size.height - 1));
    });
#pragma unroll
    for (int t = 0; t < SsimWindow::terms; ++t) {
#pragma unroll
      for (int r = 0; r < rows; ++r) {
        columns[t][r][Block::rank()] =
            SsimWindow::weigh([&](int k) { return SsimWindow::terms_of(pixels[r + k])[t]; });
      }
    }
  }

  // `size` is that of the part of the tile that has windows.
  __device__ typename Levels::Sums score_run(NppiSize size, int level) const {
    const int row = Block::rank() % rows;
    const int first = Block::rank() / rows * run;
    typename Levels::Sums sums{};
    if (row >= size.height || first >= size.width) return sums;
    SsimWindow windows[run];
#pragma unroll
    for (int t = 0; t < SsimWindow::terms; ++t) {
      using Values = Pack<float, round_up(run + SsimWindow::side - 1, 4)>;
      const auto values = Values::load(&columns[t][row][first]);
#pragma unroll
      for (int i = 0; i < run; ++i)
        windows[i].means[t] = SsimWindow::weigh([&](int k) { return values[i + k]; });
    }
#pragma unroll
    for (int i = 0; i < run; ++i) {
      if (first + i < size.width) Levels::add_scores(sums, windows[i], level);
    }
    return sums;
  }
};

template <class Measure>
__global__ void __launch_bounds__(ScoreTile<Measure>::threads)
    score_kernel(const __grid_constant__ SimilarityBy<Measure> job, int first_pair) {
  using Levels = Pyramid<Measure>;
  __shared__ ScoreTile<Measure> shared;
  wait_for_stream();
  const auto pyramid = job.pyramid(first_pair + blockIdx.y, blockIdx.x % job.channels);
  const int tile = blockIdx.x / job.channels;
  auto level = pyramid.level(0);
  while (tile >= level.end_tile()) {
    if (level.index == Measure::levels - 1) return;
    level = level.next();
  }
  const int left = (tile - level.first_tile) % level.tiles_across() * Levels::tile_width;
  const int top = (tile - level.first_tile) / level.tiles_across() * Levels::tile_height;
  shared.weigh_column(pyramid.scale(level), left, top);
  Block::sync();
  const auto [width, height] = level.windows();
  const auto sums = block_sum<ScoreTile<Measure>::threads>(
      shared.score_run({lesser(width - left, Levels::tile_width), height - top}, level.index));
  if (Block::rank() == 0) pyramid.sums(tile) = sums;
}

inline constexpr int total_threads = 512;

template <class Measure>
__global__ void __launch_bounds__(total_threads)
    total_score_kernel(const __grid_constant__ SimilarityBy<Measure> job, int first_pair) {
  wait_for_stream();
  const auto pyramid = job.pyramid(first_pair + blockIdx.y, blockIdx.x);
  double product = 1;
  PIXMILL_ROLLED
  for (auto level = pyramid.level(0); level.index != Measure::levels; level = level.next()) {
    typename Pyramid<Measure>::Sums sums{};
#pragma unroll 4
    for (int tile = level.first_tile + Block::rank(); tile < level.end_tile();
         tile += total_threads) {
      for (int i = 0; i < Measure::scores; ++i) sums[i] += pyramid.sums(tile)[i];
    }
    sums = block_sum<total_threads>(sums);
    if (Block::rank() == 0) product *= pyramid.factor(level, sums);
    Block::sync();
  }
  if (Block::rank() == 0) job.finish(first_pair + blockIdx.y, blockIdx.x, product);
}

}  // namespace cuda

template <class Measure>
void enqueue(const SimilarityBy<Measure>& job, cudaStream_t stream) {
  using namespace cuda;
  const int tiles = Pyramid<Measure>::top(job.pairs.largest).end_tile();
  constexpr int slab = 65535;
  for (int first = 0, pairs = 0; first < job.pairs.count; first += pairs) {
    pairs = lesser(slab, job.pairs.count - first);
    if constexpr (!StoredByCaller<Measure>) fill_pyramids(job, first, pairs, stream);
    launch_early(score_kernel<Measure>,
                 {dim3(tiles * job.channels, pairs), ScoreTile<Measure>::threads}, stream, job,
                 first);
    launch_early(total_score_kernel<Measure>, {dim3(job.channels, pairs), total_threads}, stream,
                 job, first);
  }
}

}  // namespace pixmill

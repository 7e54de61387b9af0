// Large templates on the GPU. A block takes tiles of one channel in turn. It finds a tile's
// products in registers, or earlier kernels have left them in scratch, and scores them a band at a
// time.
#pragma once

#include "core/cursor.hpp"
#include "ops/statistics/matching/large/byte_products.cuh"
#include "ops/statistics/matching/large/spectral_products.cuh"
#include "ops/statistics/matching/large/whole_spectra.cuh"
#include "ops/statistics/matching/large/window_sums.cuh"

namespace pixmill::cuda {

template <class Tiled>
__global__ void PIXMILL_BOUNDS(Tiled::threads, Tiled::least_blocks)
    large_match_kernel(const __grid_constant__ Tiled tiled) {
  tiled.tables().fill();
  wait_for_stream();
  tiled.run();
}

template <class Tiled>
__global__ void PIXMILL_BOUNDS(Tiled::threads, Tiled::least_blocks)
    score_products_kernel(const __grid_constant__ Tiled tiled,
                          const __grid_constant__ WholeSpectra spectra) {
  if (Block::rank() == 0) tiled.tables() = {&spectra};
  wait_for_stream();
  if (!spectra.is_plain() || spectra.flags->has_doubt != 0) tiled.run();
}

template <class Products>
class LargeMatchTiles {
  using T = typename Products::Pixel;
  using Sums = WindowSums<T>;
  static constexpr int warps = LargeMatchTuning::warps;
  static constexpr int columns = LargeMatchTuning::columns;

 public:
  static constexpr int threads = columns;
  static constexpr int least_blocks = Products::blocks;

  explicit LargeMatchTiles(const LargeMatch& match)
      : match_(match),
        tiles_(match.frame.size.width, match.frame.size.height, columns, Products::rows) {}

  Grid grid() const {
    static_assert(sizeof(Shared) <= (sizeof(T) == 1 ? 64 : 160) * 1024);  // as a T4 or an A100 has
    const unsigned channels = match_.layout.computed;
    const unsigned places = greater(gpu::current().multiprocessors * least_blocks / channels, 1U);
    return {dim3(lesser(tiles_.count, places), channels), threads, sizeof(Shared)};
  }

  __device__ static typename Products::Tables& tables() { return shared().tables; }

  __device__ void run() const {
    sum_template();
#pragma unroll 1
    for (unsigned tile = blockIdx.x; tile < tiles_.count; tile += gridDim.x)
      match(tiles_.column(tile) * columns, tiles_.row(tile) * Products::rows);
  }

 private:
  struct Scoring {
    typename Sums::Line lines[warps];
    typename Products::Band band;
  };
  struct Shared {
    union {
      Pixel<typename Sums::Sum, 2> template_sums[warps];
      typename Products::Staged staged;
      Scoring scoring;
    };
    TemplateTotals totals;
    typename Products::Tables tables;
  };

  __device__ static Shared& shared() { return *reinterpret_cast<Shared*>(dynamic_shared()); }
  __device__ MatchPlane<T> pattern() const { return {match_, match_.pattern, match_.pattern_size}; }

  __device__ void sum_template() const {
    using Sum = typename Sums::Sum;
    constexpr int group = 4 * LargeMatchTuning::rows_in_flight;
    const MatchPlane<T> plane = pattern();
    const T origin = std::integral<T> ? 0 : plane.row(0)[0];
    Pixel<Sum, 2> sums{};
    Cursor at(Block::rank(), threads, plane.size.width);
    while (at.is_above(plane.size.height)) {
      T taps[group];
#pragma unroll
      for (int i = 0; i < group; ++i, at.advance())
        taps[i] = at.is_above(plane.size.height) ? plane.row(at.y)[at.x] : origin;
#pragma unroll
      for (const T tap : taps) {
        Sum value = plane.value_of(tap);
        if constexpr (!std::integral<T>) value = is_transformable(tap) ? value - origin : NAN;
        sums = {sums[0] + value, multiply_add(value, value, sums[1])};
      }
    }
    sums = warp_sum(sums);
    if (Warp::rank() == 0) shared().template_sums[Warp::index()] = sums;
    Block::sync();
    if (Block::rank() == 0) {
      for (int warp = 1; warp < warps; ++warp) {
        for (int i = 0; i < 2; ++i) sums[i] += shared().template_sums[warp][i];
      }
      shared().totals = TemplateTotals::of(match_.measure, match_.area(), origin, sums[0], sums[1]);
    }
    Block::sync();
  }

  __device__ void match(int left, int top) const {
    const auto [size, reach] = match_.frame;
    const int width = lesser(columns, size.width - left);
    const int height = lesser(Products::rows, size.height - top);
    const auto source = MatchPlane<T>(match_, match_.source, match_.source_size)
                            .from(left - reach.x, top - reach.y);
    const auto taps = pattern();
    const TemplateTotals& totals = shared().totals;
    typename Products::Carries carries;
    Products products(source, taps, totals, shared().tables, carries);
    products.compute(width, shared().staged);
    Block::sync();

    Scoring& scoring = shared().scoring;
    Sums sums(source, match_.pattern_size, width, scoring.lines);
    sums.start();
#pragma unroll 1
    for (int y = 0; y < height; y += warps) {
      Block::sync();
      products.lay_out(y, scoring.band);
      sums.find_changes(y);
      Block::sync();
      if (Block::rank() >= width) continue;
#pragma unroll 2
      for (int line = 0; line < lesser(warps, height - y); ++line) {
        const auto window = sums.move_down(line);
        const auto sum = static_cast<double>(window.sum);
        const float score = totals.score(
            totals.measure(),
            {products.product(scoring.band, line, sum), sum, static_cast<double>(window.squares)},
            sums.tile_squares());
        store(left + Block::rank(), top + y + line, window.spoilt > 0 ? NAN : score);
      }
    }
  }

  __device__ void store(int x, int y, float score) const {
    const int element = x * match_.layout.channels + static_cast<int>(blockIdx.y);
    if (sizeof(T) == 1 && match_.writes_bytes) {
      match_.destination.as<Npp8u>().row(y)[element] = match_.to_byte(score);
    } else {
      match_.destination.as<float>().row(y)[element] = score;
    }
  }

  LargeMatch match_;
  Tiles tiles_;
};

// The channels take turns in the scratch.
template <class T>
void enqueue_through_spectra(const LargeMatch& match, cudaStream_t stream) {
  for (int c = 0; c < match.layout.computed; ++c) {
    LargeMatch channel = match;
    channel.layout.computed = 1;
    channel.source.data += c * sizeof(T);
    channel.pattern.data += c * sizeof(T);
    channel.destination.data += c * sizeof(float);
    const WholeSpectra spectra(channel);
    enqueue_products<T>(spectra, stream);
    if (std::integral<T> && spectra.is_plain()) continue;
    using Tiled = LargeMatchTiles<StoredProducts<T>>;
    const Tiled tiled(channel);
    launch_early(score_products_kernel<Tiled>, tiled.grid(), stream, tiled, spectra);
  }
}

template <class T>
bool enqueue_large(const LargeMatch& match, cudaStream_t stream) {
  const bool has_doubles = LargeMatchTuning::has_fast_doubles();
  if (match.has_spectra() && has_doubles) return enqueue_through_spectra<T>(match, stream), true;
  if (sizeof(T) > 1 && !has_doubles) return false;
  using Tiled =
      LargeMatchTiles<std::conditional_t<sizeof(T) == 1, ByteProducts, SpectralProducts<T>>>;
  const Tiled tiled(match);
  launch_early(large_match_kernel<Tiled>, tiled.grid(), stream, tiled);
  return true;
}

// False if the plain kernel is faster.
inline bool enqueue_large(const LargeMatch& match, cudaStream_t stream) {
  if (match.depth == LargeMatch::Depth::real) return enqueue_large<float>(match, stream);
  if (match.depth == LargeMatch::Depth::k16u) return enqueue_large<Npp16u>(match, stream);
  return enqueue_large<Npp8u>(match, stream);
}

}  // namespace pixmill::cuda

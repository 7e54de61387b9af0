// A block takes tiles of the result in turn. For each piece of the template it stages the source
// under the tile, and a thread adds the piece to a column of windows that it keeps in registers.
// Channels stay interleaved, less any alpha, so a tile's columns are elements and not pixels.
#pragma once

#include "gpu/ordered_sum.cuh"
#include "gpu/pack.cuh"
#include "ops/statistics/matching/job.hpp"
#include "ops/statistics/matching/large/tiles.cuh"

namespace pixmill {
namespace cuda {

template <class Pending, class Real, int N>
__device__ void work_out(const Pending (&pending)[N], Real (&results)[N]) {
#pragma unroll
  for (int i = 0; i < N; ++i) results[i] = static_cast<Real>(pending[i]);
}

// Away from the ends of float's range, roots and quotients are exact without a branch for each.
template <int N>
__device__ void work_out(const OverRoot<float> (&pending)[N], float (&results)[N]) {
  const auto is_moderate = [](float value) { return value > 0x1p-70F && value < 0x1p70F; };
  bool all_moderate = true;
#pragma unroll
  for (const auto& [above, below] : pending) {
    all_moderate &=
        is_moderate(below) && (is_moderate(std::fabs(above)) || __float_as_uint(above) == 0);
  }
  if (!all_moderate) return work_out<OverRoot<float>, float, N>(pending, results);
#pragma unroll
  for (int i = 0; i < N; ++i) {
    const auto [above, below] = pending[i];
    float inverse;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(below));
    const float estimate = below * inverse;
    results[i] =
        divide(above, std::fma(std::fma(-estimate, estimate, below), inverse / 2, estimate));
  }
}

template <class Op>
class MatchTile {
 public:
  using Job = MatchingJob<Op>;
  using Real = typename Op::Real;
  static constexpr int columns = 128;
  static constexpr int groups = Op::centres ? 2 : 1;
  static constexpr int threads = groups * columns;
  // As many windows as a thread has registers for.
  static constexpr int run = 128 / sizeof(typename Op::Window);
  static constexpr int rows = groups * run;
  static constexpr int blocks_per_multiprocessor = Op::centres ? 2 : sizeof(Real) == 8 ? 5 : 6;

  struct Shared {
    static constexpr int height = rows + Job::piece_height;
    static constexpr int pitch = columns + 4 * Job::piece_width;

    Real values[height][pitch];
    alignas(widest_access) Real taps[Job::piece_width][4][8];  // by column, channel and row
    typename Job::Summary summaries[4];
  };

  __device__ MatchTile(const Job& job, Shared& shared, int across, int down)
      : job_(job), shared_(shared), left_(across * columns), top_(down * rows) {}

  // `taps_are_staged` says that an earlier tile has left the first piece's taps in place.
  __device__ void match(bool taps_are_staged) {
    const auto [width, height] = job_.pattern_size;
    for (int y = 0; y < height; y += Job::piece_height) {
      for (int x = 0; x < width; x += Job::piece_width) {
        const NppiRect piece{x, y, lesser(Job::piece_width, width - x),
                             lesser(Job::piece_height, height - y)};
        Block::sync();
        job_.with_pixel_type([&]<class T>(T) { stage_source<T>(piece); });
        if (!taps_are_staged) stage_taps(piece);
        Block::sync();
        add_piece<Job::piece_height>(piece);
      }
    }
    store();
  }

 private:
  struct Place {
    unsigned x;
    int channel;
  };

  __device__ static int column() { return threadIdx.x % columns; }
  __device__ static int group() { return threadIdx.x / columns; }
  __device__ static int first_row() { return group() * run; }

  __device__ Place place_of(int tile_column) const {
    const unsigned element = left_ + tile_column;
    const int computed = job_.layout.computed;
    const unsigned x = computed == 3 ? element / 3 : element >> computed / 2;
    return {x, static_cast<int>(element - x * computed)};
  }

  // Every Stride-th row of one column. Rows and columns before the source wrap round past its end.
  template <class T, int Stride>
  __device__ void stage_column(NppiRect piece, int tile_column, int row) const {
    constexpr int count = divide_up(Shared::height, Stride);
    const Place place = place_of(tile_column);
    const unsigned x = place.x + piece.x - job_.frame.reach.x;
    const unsigned y = top_ + row + piece.y - job_.frame.reach.y;
    const unsigned height =
        x < static_cast<unsigned>(job_.source_size.width) ? job_.source_size.height : 0;
    const auto* first =
        reinterpret_cast<const T*>(job_.source.data) + (x * job_.layout.channels + place.channel);
    const auto source = pinned(View<const T>{first, job_.source.step});
    T values[count];
    if (y < height && y + count * Stride < height) {
      const auto rows = pinned(source.at(0, y));
#pragma unroll
      for (int i = 0; i < count; ++i) values[i] = *rows.row(i * Stride);
    } else {
#pragma unroll
      for (int i = 0; i < count; ++i)
        values[i] = y + i * Stride < height ? *source.row(y + i * Stride) : 0;
    }
#pragma unroll
    for (int i = 0; i < count; ++i) {
      if ((i + 1) * Stride <= Shared::height || row + i * Stride < Shared::height)
        shared_.values[row + i * Stride][tile_column] = values[i];
    }
  }

  template <class T>
  __device__ void stage_source(NppiRect piece) const {
    stage_column<T, groups>(piece, column(), group());
    constexpr int across = 16;
    const int overhang = (piece.width - 1) * job_.layout.computed;
    PIXMILL_ROLLED
    for (int extra = Block::rank() % across; extra < overhang; extra += across)
      stage_column<T, threads / across>(piece, columns + extra, Block::rank() / across);
  }

  __device__ void stage_taps(NppiRect piece) const {
    PIXMILL_ROLLED
    for (int i = Block::rank(); i < piece.width * 32; i += threads) {
      const int x = i / 32, channel = i / 8 % 4, y = i % 8;
      if (channel < job_.layout.computed && y < piece.height) {
        shared_.taps[x][channel][y] =
            job_.centred_tap(piece.x + x, piece.y + y, channel, shared_.summaries[channel]);
      }
    }
  }

  template <int Height>
  __device__ void add_piece(NppiRect piece) {
    if constexpr (Height > 1) {
      if (piece.height < Height) return add_piece<Height - 1>(piece);
    }
    constexpr int line_count = run + Height - 1;
    const Real* values = &shared_.values[first_row()][column()];
    const int channel = place_of(column()).channel;
    typename Op::Line lines[line_count];
    Real tap_sums[Height]{};
#pragma unroll
    for (int r = 0; r < line_count; ++r) lines[r].start(values[r * Shared::pitch]);
    PIXMILL_ROLLED
    for (int x = 0; x < piece.width; ++x, values += job_.layout.computed) {
      const auto taps = Pack<Real, 8>::load(shared_.taps[x][channel]);
#pragma unroll
      for (int k = 0; k < Height; ++k) tap_sums[k] += taps[k];
#pragma unroll
      for (int r = 0; r < line_count; ++r) {
        const Real value = lines[r].take(values[r * Shared::pitch]);
#pragma unroll
        for (int k = 0; k < Height; ++k) {
          if (r >= k && r - k < run) windows_[r - k].add(value, taps[k]);
        }
      }
    }
    const auto width = static_cast<Real>(piece.width);
    const Real inverse_width = 1 / width;
#pragma unroll
    for (int r = 0; r < line_count; ++r) {
      lines[r].close(inverse_width);
      if (r < run && piece.x == 0 && piece.y == 0) windows_[r].start(lines[r]);
#pragma unroll
      for (int k = 0; k < Height; ++k) {
        if (r >= k && r - k < run) windows_[r - k].merge(lines[r], tap_sums[k], width);
      }
    }
  }

  __device__ void store() const {
    const Place place = place_of(column());
    if (place.x >= static_cast<unsigned>(job_.frame.size.width)) return;
    const auto summary = shared_.summaries[place.channel];
    decltype(windows_[0].result(summary, 0)) pending[run];
#pragma unroll
    for (int i = 0; i < run; ++i) pending[i] = windows_[i].result(summary, job_.inverse_area);
    Real results[run];
    work_out(pending, results);
    const int y = top_ + first_row();
    const int count = job_.frame.size.height - y;
    const auto write = [&]<class T>(T, auto convert) {
      auto* first = reinterpret_cast<T*>(job_.destination.row(y));
      const auto out = pinned(
          View<T>{first + (place.x * job_.layout.channels + place.channel), job_.destination.step});
#pragma unroll
      for (int i = 0; i < run; ++i) {
        if (i < count) *out.row(i) = convert(results[i]);
      }
    };
    if (sizeof(Real) == sizeof(float) && job_.writes_bytes) {
      write(Npp8u{}, [&](Real result) { return job_.to_byte(static_cast<float>(result)); });
    } else {
      write(Real{}, [](Real result) { return result; });
    }
  }

  const Job& job_;
  Shared& shared_;
  unsigned left_;
  unsigned top_;
  typename Op::Window windows_[run]{};
};

template <class Op>
__global__ void PIXMILL_BOUNDS(MatchTile<Op>::threads, MatchTile<Op>::blocks_per_multiprocessor)
    match_kernel(const __grid_constant__ MatchingJob<Op> job, Tiles tiles) {
  static_assert(MatchingJob<Op>::summary_lanes == warp_size);
  __shared__ typename MatchTile<Op>::Shared shared;
  wait_for_stream();
  if (const int channel = Warp::index(); channel < job.layout.computed) {
    const auto sums = warp_sum(job.lane_sums(Warp::rank(), channel));
    if (Warp::rank() == 0) shared.summaries[channel] = job.summary(sums, channel);
  }
  const bool is_one_piece = job.pattern_size.width <= MatchingJob<Op>::piece_width &&
                            job.pattern_size.height <= MatchingJob<Op>::piece_height;
  for (unsigned tile = blockIdx.x; tile < tiles.count; tile += gridDim.x) {
    // With the short cut in Tiles, the kernels on floats run out of registers.
    MatchTile<Op>(job, shared, static_cast<int>(tile % tiles.across),
                  static_cast<int>(tile / tiles.across))
        .match(is_one_piece && tile != blockIdx.x);
  }
}

}  // namespace cuda

template <class Op>
void enqueue(const MatchingJob<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  if constexpr (MatchingJob<Op>::may_be_large) {
    if (job.is_large() && enqueue_large({job, Op::measure}, stream)) return;
  }
  using Tile = MatchTile<Op>;
  const auto [width, height] = job.frame.size;
  const Tiles tiles(Index{width} * job.layout.computed, height, Tile::columns, Tile::rows);
  const unsigned places = gpu::current().multiprocessors * Tile::blocks_per_multiprocessor;
  launch_early(match_kernel<Op>, {lesser(tiles.count, places), Tile::threads}, stream, job, tiles);
}

}  // namespace pixmill

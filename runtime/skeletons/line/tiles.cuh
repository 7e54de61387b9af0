// Both passes of a line job in one kernel, a band of eight rows at a time.
//
// A thread sums down a pack of columns, into shared memory. Then it sums along a run of one channel
// in one of the band's rows, and last it stores a pack of columns again.
#pragma once

#include "gpu/pack_rows.cuh"
#include "skeletons/line/job.hpp"
#include "skeletons/line/tuning.cuh"

namespace pixmill::cuda {

template <class Tiled>
__global__ void PIXMILL_BOUNDS(Tiled::threads, Tiled::least_blocks)
    line_tiles_kernel(const __grid_constant__ Tiled tiled) {
  wait_for_stream();
  tiled.run();
}

template <class Op, class Sum>
class LineTiles {
  using Source = typename Op::Source;
  using Result = typename Op::Result;
  static constexpr bool counts = std::integral<Sum>;
  using ColumnSum = std::conditional_t<counts, int, Sum>;
  using Level = decltype(std::declval<Op>().level(Sum{}));

  using Tuning = LineTuning<Source, Sum>;
  static constexpr int pack = widest_access / sizeof(ColumnSum);
  static constexpr int warps = Tuning::warps;
  static constexpr int rows = Tuning::rows;
  static constexpr int chunk = Tuning::chunk;
  static constexpr int run_length = Tuning::run_length;

 public:
  static constexpr int threads = warps * warp_size;
  static constexpr int least_blocks = Tuning::blocks;

  // False if the window is too large.
  static bool enqueue(const Line<Op>& job, cudaStream_t stream) {
    const NppiSize window = job.window();
    if (greater(window.width, window.height) >= 1 << 15) return false;
    const LineTiles tiled(job);
    if (tiled.shared_bytes() > gpu::current().shared_per_block_on_request) return false;
    launch_early(line_tiles_kernel<LineTiles>, {tiled.tiles_.count, threads, tiled.shared_bytes()},
                 stream, tiled);
    return true;
  }

  __device__ void run() const {
    const int left = tiles_.column(blockIdx.x) * width_ - out_.lead();
    const int first_row = tiles_.row(blockIdx.x) * bands_ * rows;
    if constexpr (!counts) {
      for (int i = Block::rank(); i < longer_side(); i += threads) weights()[i] = job_.op.weight(i);
      __syncthreads();
    }
#pragma unroll 1
    for (int band = 0; band < bands_ && band * rows < job_.size.height - first_row; ++band) {
      const int top = first_row + band * rows;
      sum_columns(left, top, band == 0);
      __syncthreads();
      sum_rows();
      __syncthreads();
      store(left, top);
    }
  }

 private:
  using Columns = PackRows<Source, pack>;
  static constexpr int runs = threads / rows;
  static constexpr int level_pitch = round_up(runs * run_length, 32) + 4;
  static constexpr int warp_columns = (warp_size - 1) * pack;

  explicit LineTiles(const Line<Op>& job)
      : job_(job),
        out_(job.destination, job.size, job.layout),
        halo_((job.window().width - 1) * job.layout.channels),
        shift_(static_cast<int>(address_of(job.source.view.at(-out_.lead(), 0).data) /
                                sizeof(Source) % pack)),
        pitch_(round_up(runs * run_length + shift_ + halo_ + chunk * job.layout.channels, 32) + 4),
        width_(tile_width()),
        // Running sums cost a window's height to start.
        bands_(counts ? clamped(job.window().height / 4, 1, 16) : 1),
        tiles_(Index{job.row_elements()} + out_.lead(), job.size.height, width_, bands_ * rows) {}

  // As much as the runs cover, unless a little less saves a round of sum_columns().
  int tile_width() const {
    const int covered = runs / job_.layout.channels * job_.layout.channels * run_length;
    const int in_one_round = warps * warp_columns - shift_ - halo_;
    return (in_one_round > covered * 2 / 3 ? lesser(in_one_round, covered) : covered) / 16 * 16;
  }

  PIXMILL_SHARED int longer_side() const {
    return greater(job_.window().width, job_.window().height);
  }

  std::size_t shared_bytes() const {
    return rows * (level_pitch * sizeof(Level) + pitch_ * sizeof(ColumnSum)) +
           (counts ? 0 : longer_side() * sizeof(Sum));
  }

  __device__ static Level* levels() { return reinterpret_cast<Level*>(dynamic_shared()); }
  __device__ static ColumnSum* column_sums() {
    return reinterpret_cast<ColumnSum*>(levels() + rows * level_pitch);
  }
  __device__ ColumnSum* weights() const { return column_sums() + rows * pitch_; }

  // Adds to each sum the weighted values that lie `Stride` apart from its own. `values_from(tap)`
  // gives them by index, for a chunk of weights.
  template <int Stride, int Count, class Values>
  __device__ void weigh(Sum (&sums)[Count], int taps, Values values_from) const {
#pragma unroll 1
    for (int first = 0;; first += chunk) {
      const auto value_at = values_from(first);
#pragma unroll
      for (int tap = 0; tap < chunk; ++tap) {
        const Sum weight = weights()[first + tap];
#pragma unroll
        for (int k = 0; k < Count; ++k) {
          sums[k] = std::fma(value_at(k + tap * Stride), weight, sums[k]);
        }
        if (first + tap + 1 == taps) return;
      }
    }
  }

  // Each row's sums are those of the row above, with a row added and one taken away.
  __device__ void count_down(const Columns& columns, int top, bool is_first_band,
                             Pack<int, pack> above, int (&sums)[rows * pack]) const {
    const int height = job_.window().height;
    int running[pack];
    Pack<Source, pack> entering[rows], leaving[rows];
    for (int k = 0; k < pack; ++k) running[k] = above[k];
#pragma unroll 1
    for (int first = 0; first < height && is_first_band; first += rows) {
      columns.fetch(top - 1 + first, entering);
#pragma unroll
      for (int i = 0; i < rows * pack; ++i) {
        if (first + i / pack < height) running[i % pack] += entering[i / pack][i % pack];
      }
    }
    columns.fetch(top + height - 1, entering);
    columns.fetch(top - 1, leaving);
#pragma unroll
    for (int i = 0; i < rows * pack; ++i) {
      sums[i] = running[i % pack] += entering[i / pack][i % pack] - leaving[i / pack][i % pack];
    }
  }

  __device__ void sum_columns(int left, int top, bool is_first_band) const {
    const int count = lesser(width_, job_.row_elements() - left) + shift_ + halo_;
#pragma unroll 1
    for (int first = Warp::uniform(Warp::index()) * warp_columns; first < count;
         first += warps * warp_columns) {
      const Columns columns(job_.source, left - shift_ + first, {0, left - shift_ + count});
      const int x = first + Warp::rank() * pack;
      const bool has_column = Warp::rank() < warp_size - 1 && x < count;
      ColumnSum sums[rows * pack]{};
      if constexpr (counts) {
        Pack<int, pack> above{};
        if (has_column && !is_first_band)
          above = above.load(column_sums() + (rows - 1) * pitch_ + x);
        count_down(columns, top, is_first_band, above, sums);
      } else {
        Pack<Source, pack> in[rows + chunk - 1];
        weigh<pack>(sums, job_.window().height, [&](int tap) {
          columns.fetch(top + tap, in);
          return [&](int i) { return in[i / pack].template widened<Sum>(i % pack); };
        });
      }
#pragma unroll
      for (int r = 0; r < rows && has_column; ++r) {
        Pack<ColumnSum, pack>::of([&](int k) {
          return sums[r * pack + k];
        }).store(column_sums() + r * pitch_ + x);
      }
    }
  }

  __device__ void sum_rows() const {
    const int channels = job_.layout.channels;
    const int run = Block::rank() / rows;
    const int first = run / channels * channels * run_length + run % channels;
    if (first >= width_) return;
    const ColumnSum* in = column_sums() + Block::rank() % rows * pitch_ + shift_ + first;
    Level* out = levels() + Block::rank() % rows * level_pitch + first;
    if constexpr (counts) {
      Sum sum{};
      for (int x = 0; x < halo_; x += channels) sum += in[x];
#pragma unroll
      for (int k = 0; k < run_length; ++k) {
        out[k * channels] = job_.op.level(sum += in[halo_ + k * channels]);
        sum -= in[k * channels];
      }
    } else {
      Sum sums[run_length]{};
      weigh<1>(sums, job_.window().width,
               [&](int tap) { return [&, tap](int i) { return in[(tap + i) * channels]; }; });
#pragma unroll
      for (int k = 0; k < run_length; ++k) out[k * channels] = job_.op.level(sums[k]);
    }
  }

  __device__ void store(int left, int top) const {
    constexpr int warp_width = (warp_size - 2) * pack;
#pragma unroll 1
    for (int first = Warp::uniform(Warp::index()) * warp_width; first < width_;
         first += warps * warp_width) {
      Pack<Source, pack> middles[rows];
      if constexpr (Op::wants_middle) {
        const int shift = job_.middle().x * job_.layout.channels;
        Columns(job_.source, left + first + shift, {shift, shift + job_.row_elements()})
            .fetch(top + job_.middle().y, middles);
      }
      const int x = first + Warp::rank() * pack;
      if (x >= lesser(first + warp_width, width_)) continue;
      Pack<Result, pack> results[rows];
#pragma unroll
      for (int r = 0; r < rows; ++r) {
        const auto row = Pack<Level, pack>::load(levels() + r * level_pitch + x);
        results[r] = Pack<Result, pack>::of(
            [&](int k) { return job_.finish(row[k], [&] { return middles[r][k]; }); });
      }
      out_.store(left + x, top, results);
    }
  }

  Line<Op> job_;
  PackColumns<Result, pack> out_;
  int halo_;   // elements
  int shift_;  // The column sums start this much early, which aligns the source's packs.
  int pitch_;  // of the column sums
  int width_;  // of a tile, in elements
  int bands_;  // in a tile
  Tiles tiles_;
};

}  // namespace pixmill::cuda

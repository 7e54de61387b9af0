// Both passes of a line job in one kernel, a band of eight rows at a time.
//
// A thread sums down a pack of columns, into shared memory. Then it sums along a run of one channel
// in one of the band's rows, and last it stores a pack of columns again.
//
// A window that outgrows shared memory is taken in pieces, and the sums wait there in between.
#pragma once

#include "gpu/head_start.cuh"
#include "gpu/pack_rows.cuh"
#include "skeletons/line/job.hpp"
#include "skeletons/line/tuning.cuh"

namespace pixmill::cuda {

template <class Tiled>
__global__ void PIXMILL_BOUNDS(Tiled::threads, Tiled::least_blocks)
    line_tiles_kernel(const __grid_constant__ HeadStart head, const __grid_constant__ Tiled tiled) {
  prefetch(head);
  wait_for_turn();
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

  static void enqueue(const Line<Op>& job, cudaStream_t stream) {
    const LineTiles tiled(job);
    launch_early(line_tiles_kernel<LineTiles>, {tiled.tiles_.count, threads, tiled.shared_bytes()},
                 stream, {job.source, job.destination, job.size}, tiled);
  }

  __device__ void run() const {
    const int left = tiles_.column(blockIdx.x) * width_ - out_.lead();
    const int first_row = tiles_.row(blockIdx.x) * bands_ * rows;
#pragma unroll 1
    for (int band = 0; band < bands_ && band * rows < job_.size.height - first_row; ++band) {
      const int top = first_row + band * rows;
      if (is_cut_) start_partial_sums(band == 0);
#pragma unroll 1
      for (int x = 0; x < job_.window().width; x += piece_.width)
        add_columns(left, top, x, band == 0);
      if (is_cut_) level_partial_sums();
      store(left, top);
    }
  }

 private:
  using Columns = PackRows<Source, pack>;
  static constexpr int runs = threads / rows;
  static constexpr int level_pitch = round_up(runs * run_length, 32) + 4;
  static constexpr int warp_columns = (warp_size - 1) * pack;

  // The longest columns of 16u add up to almost 2^32, so their sums start from here.
  static constexpr int column_origin =
      std::same_as<Source, Npp16u> && std::same_as<Sum, Npp64s> ? lowest<int> : 0;

  explicit LineTiles(const Line<Op>& job)
      : job_(job),
        out_(job.destination, job.size, job.layout),
        piece_(largest_piece()),
        is_cut_(piece_.width < job.window().width || piece_.height < job.window().height),
        columns_offset_(rows * level_pitch * (is_cut_ ? sizeof(Sum) : sizeof(Level))),
        halo_((piece_.width - 1) * job.layout.channels),
        shift_(static_cast<int>(address_of(job.source.view.at(-out_.lead(), 0).data) /
                                sizeof(Source) % pack)),
        pitch_(round_up(runs * run_length + shift_ + halo_ + chunk * job.layout.channels, 32) + 4),
        width_(tile_width()),
        // Running sums cost a window's height to start.
        bands_(counts ? clamped(job.window().height / 4, 1, 16) : 1),
        tiles_(Index{job.row_elements()} + out_.lead(), job.size.height, width_, bands_ * rows) {}

  // All of the window if that fits. A piece's width is whole packs, so that all are aligned alike.
  NppiSize largest_piece() const {
    const auto [width, height] = job_.window();
    const int channels = job_.layout.channels;
    const auto room =
        static_cast<int>(lesser(Tuning::most_bytes, gpu::current().shared_per_block_on_request) -
                         rows * level_pitch * greater(sizeof(Level), sizeof(Sum)));
    const int most_weights = counts ? highest<int> : room / 32 / static_cast<int>(sizeof(Sum));
    const int pitch =
        (counts ? room : room - room / 32) / static_cast<int>(rows * sizeof(ColumnSum));
    const int halo = (pitch - 4) / 32 * 32 - runs * run_length - (pack - 1) - chunk * channels;
    const int widest = lesser(halo / channels + 1, most_weights) / pack * pack;
    return {width <= widest ? width : round_up(divide_up(width, divide_up(width, widest)), pack),
            lesser(height, most_weights)};
  }

  // As much as the runs cover, unless a little less saves a round of sum_columns().
  int tile_width() const {
    const int covered = runs / job_.layout.channels * job_.layout.channels * run_length;
    const int in_one_round = warps * warp_columns - shift_ - halo_;
    return (in_one_round > covered * 2 / 3 ? lesser(in_one_round, covered) : covered) / 16 * 16;
  }

  PIXMILL_SHARED int weight_count() const {
    return counts ? 0 : greater(piece_.width, piece_.height);
  }

  std::size_t shared_bytes() const {
    return columns_offset_ + (rows * pitch_ + weight_count()) * sizeof(ColumnSum);
  }

  // Shared memory opens with the levels. If the window is cut, it opens with the sums of the pieces
  // so far, and the levels take the place of the last piece's column sums.
  __device__ static Sum* partial_sums() { return reinterpret_cast<Sum*>(dynamic_shared()); }
  __device__ Level* levels() const {
    return reinterpret_cast<Level*>(dynamic_shared() + (is_cut_ ? columns_offset_ : 0));
  }
  __device__ ColumnSum* column_sums() const {
    return reinterpret_cast<ColumnSum*>(dynamic_shared() + columns_offset_);
  }
  __device__ ColumnSum* weights() const { return column_sums() + rows * pitch_; }

  // No piece keeps its running sums, so a later band adds what has changed since the last row of
  // the one before.
  __device__ void start_partial_sums(bool is_first_band) const {
#pragma unroll 1
    for (int x = Block::rank(); x < level_pitch; x += threads) {
      const Sum start = is_first_band ? Sum{} : partial_sums()[(rows - 1) * level_pitch + x];
#pragma unroll 1
      for (int r = 0; r < rows; ++r) partial_sums()[r * level_pitch + x] = start;
    }
    __syncthreads();
  }

  __device__ void level_partial_sums() const {
    static_assert(sizeof(Level) <= sizeof(ColumnSum));
#pragma unroll 1
    for (int i = Block::rank(); i < rows * level_pitch; i += threads)
      levels()[i] = job_.op.level(partial_sums()[i]);
    __syncthreads();
  }

  __device__ void stage_weights(int first, int count) const {
    if (is_cut_) __syncthreads();
#pragma unroll 1
    for (int i = Block::rank(); i < count; i += threads) weights()[i] = job_.op.weight(first + i);
    __syncthreads();
  }

  // A piece's width of the window's columns, from `x` on.
  __device__ void add_columns(int left, int top, int x, bool is_first_band) const {
    const auto [width, height] = job_.window();
    const int columns = lesser(piece_.width, width - x);
    const int halo = (columns - 1) * job_.layout.channels;
    const int first = left - shift_ + x * job_.layout.channels;
    const int count = lesser(width_, job_.row_elements() - left) + shift_ + halo;
    if constexpr (counts) {
      sum_columns(first, count, top, height, is_first_band);
    } else {
#pragma unroll 1
      for (int y = 0; y < height; y += piece_.height) {
        const int lines = lesser(piece_.height, height - y);
        stage_weights(y, is_cut_ ? lines : weight_count());
        sum_columns(first, count, top + y, lines, y == 0);
      }
      if (is_cut_) stage_weights(x, columns);
    }
    __syncthreads();
    sum_rows(columns, is_first_band);
    __syncthreads();
  }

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

  // Down `count` columns of elements. Unless it `starts`, it goes on from the sums that are there.
  __device__ void sum_columns(int left, int count, int top, int lines, bool starts) const {
#pragma unroll 1
    for (int first = Warp::uniform(Warp::index()) * warp_columns; first < count;
         first += warps * warp_columns) {
      const Columns columns(job_.source, left + first, {0, left + count});
      const int x = first + Warp::rank() * pack;
      const bool has_column = Warp::rank() < warp_size - 1 && x < count;
      ColumnSum sums[rows * pack]{};
      if constexpr (counts) {
        auto above = Pack<int, pack>::of([&](int) { return starts ? column_origin : 0; });
        if (has_column && !starts && !is_cut_)
          above = above.load(column_sums() + (rows - 1) * pitch_ + x);
        count_down(columns, top, starts, above, sums);
      } else {
        if (has_column && !starts) {
#pragma unroll
          for (int i = 0; i < rows * pack; ++i)
            sums[i] = column_sums()[i / pack * pitch_ + x + i % pack];
        }
        Pack<Source, pack> in[rows + chunk - 1];
        weigh<pack>(sums, lines, [&](int tap) {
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

  __device__ void sum_rows(int columns, bool is_first_band) const {
    const int channels = job_.layout.channels;
    const int run = Block::rank() / rows;
    const int first = run / channels * channels * run_length + run % channels;
    if (first >= width_) return;
    const ColumnSum* in = column_sums() + Block::rank() % rows * pitch_ + shift_ + first;
    Level* out = levels() + Block::rank() % rows * level_pitch + first;
    Sum* partial = partial_sums() + Block::rank() % rows * level_pitch + first;
    if constexpr (counts) {
      const int halo = (columns - 1) * channels;
      Sum sum = is_first_band || !is_cut_ ? -Sum{column_origin} * columns : 0;
      for (int x = 0; x < halo; x += channels) sum += in[x];
      if (is_cut_) {
#pragma unroll 1
        for (int x = 0; x < run_length * channels; x += channels) {
          partial[x] += sum += in[halo + x];
          sum -= in[x];
        }
        return;
      }
#pragma unroll
      for (int k = 0; k < run_length; ++k) {
        out[k * channels] = job_.op.level(sum += in[halo + k * channels]);
        sum -= in[k * channels];
      }
    } else {
      Sum sums[run_length]{};
      if (is_cut_) {
#pragma unroll
        for (int k = 0; k < run_length; ++k) sums[k] = partial[k * channels];
      }
      weigh<1>(sums, columns,
               [&](int tap) { return [&, tap](int i) { return in[(tap + i) * channels]; }; });
      if (is_cut_) {
#pragma unroll
        for (int k = 0; k < run_length; ++k) partial[k * channels] = sums[k];
        return;
      }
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
  NppiSize piece_;  // the largest
  bool is_cut_;
  int columns_offset_;  // in shared memory
  int halo_;            // of that piece, in elements
  int shift_;           // The column sums start this much early, which aligns the source's packs.
  int pitch_;           // of the column sums
  int width_;           // of a tile, in elements
  int bands_;           // in a tile
  Tiles tiles_;
};

}  // namespace pixmill::cuda

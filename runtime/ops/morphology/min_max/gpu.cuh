// One kernel for each depth and direction. It sees for itself whether a mask is a full rectangle,
// and then works down and across in turn. A window that outgrows a tile is taken piece by piece.
#pragma once

#include "ops/morphology/min_max/rows.cuh"

namespace pixmill {
namespace cuda {

template <class T, class Mask, class Pick>
class ExtremumKernel {
  using Pass = ExtremumPass<T, Mask>;
  using Rows = ExtremumRows<T, Pick>;

 public:
  using Tile = WordTile<T>;
  static constexpr int resident_threads = 1024;

  static void enqueue(const Pass& pass, cudaStream_t stream) {
    const auto [width, height] = pass.aperture.size;
    const NppiSize most{Tile::widest_window(pass.layout), tallest_piece()};
    for (int y = 0, down = 0; y < height; y += down) {
      down = lesser(most.height, height - y);
      for (int x = 0, across = 0; x < width; x += across) {
        across = lesser(most.width, width - x);
        const ExtremumKernel kernel(pass, {x, y, across, down});
        const std::size_t mark_bytes = across * divide_up(down, Rows::marks);
        launch_early(word_tile_kernel<ExtremumKernel>, kernel.tile_.grid(mark_bytes), stream,
                     kernel.tile_.head_start(), kernel);
      }
    }
  }

  __device__ void run() const {
    const Place place = tile_.locate();
    tile_.fetch(place);
    if (ending_ != Ending::as_is) tile_.prefetch_rows(place, other_);
    const bool is_full = !Pass::is_flat || mask_ == nullptr || stage_marks();
    Tile::await();
    const bool is_rectangle = __syncthreads_and(is_full) != 0;

#pragma unroll 1
    for (int row = 0; row < place.rows; row += Tile::batch) {
      Rows best;
      if constexpr (Pass::is_flat) {
        const int span = is_rectangle ? shrink_rectangle(row) : 1;
        if (!tile_.has_results(place)) continue;
        is_rectangle ? fold_across(row, span, best) : fold_marks(row, best);
      } else {
        if (!tile_.has_results(place)) continue;
        best.fold(raised(row));
      }
      finish(place, row, best);
    }
  }

 private:
  using Place = typename Tile::Place;
  using Words = typename Tile::Word[Tile::batch];
  static constexpr int tallest_tile = 32;

  ExtremumKernel(const Pass& pass, NppiRect piece)
      : tile_(narrowed(pass, piece), tile_rows(piece.height)),
        mask_(pass.mask != nullptr ? pass.mask + piece.y * pass.aperture.size.width + piece.x
                                   : nullptr),
        mask_width_(pass.aperture.size.width),
        resumes_(piece.x > 0 || piece.y > 0),
        ending_(piece.x + piece.width == pass.aperture.size.width &&
                        piece.y + piece.height == pass.aperture.size.height
                    ? pass.ending
                    : Ending::as_is),
        other_(pass.other) {}

  static Sliding<T> narrowed(Sliding<T> job, NppiRect piece) {
    const NppiPoint corner = job.aperture.corner;
    job.aperture = {{piece.width, piece.height}, {corner.x + piece.x, corner.y + piece.y}};
    return job;
  }

  static int tile_rows(int window_height) { return window_height <= 9 ? 16 : tallest_tile; }

  // Four rows' worth of shared memory holds the marks.
  static int tallest_piece() {
    const auto rows = gpu::current().shared_per_block_on_request / Tile::row_bytes;
    return lesser(64, static_cast<int>(rows) - tallest_tile - 4);
  }

  __device__ NppiSize window() const { return tile_.job().aperture.size; }

  // A byte for each column of each band of the mask.
  __device__ Npp8u* marks() const {
    return reinterpret_cast<Npp8u*>(dynamic_shared() + tile_.shared_bytes());
  }

  // Whether this thread's share of the mask is all set.
  __device__ bool stage_marks() const {
    const auto [width, height] = window();
    bool is_full = true;
#pragma unroll 1
    for (int top = 0; top < height; top += Rows::marks) {
      const int count = lesser(height - top, Rows::marks);
#pragma unroll 1
      for (int x = Block::rank(); x < width; x += Tile::columns) {
        unsigned bits = 0;
#pragma unroll
        for (int i = 0; i < Rows::marks; ++i)
          bits |= (mask_[(top + lesser(i, count - 1)) * mask_width_ + x] != 0 ? 1U : 0U) << i;
        is_full &= bits == (1U << Rows::marks) - 1;
        marks()[top / Rows::marks * width + x] = bits & (1U << count) - 1;
      }
    }
    return is_full;
  }

  __device__ void fold_marks(int row, Rows& best) const {
    const Npp8u* bits = marks();
#pragma unroll 1
    for (int top = 0; top < window().height; top += Rows::marks) {
#pragma unroll 1
      for (int x = 0; x < window().width; ++x, ++bits) {
        if (*bits != 0) best.fold_marked(tile_.tap(row + top, x), *bits);
      }
    }
  }

  // Overwrites a batch of the tile with the best of each window's height and of a span of pixels,
  // which grows fourfold until a few spans cover the window. Returns the span.
  __device__ int shrink_rectangle(int row) const {
    Rows down;
    down.take_run(Tile::own_column(row), window().height);
    down.write(Tile::own_column(row));
    __syncthreads();
    int span = 1;
#pragma unroll 1
    for (; 6 * span < window().width; span *= 4) {
      const int bytes = span * tile_.pixel_bytes();
      Rows across;
      if ((Block::rank() + 1) * sizeof(typename Tile::Word) + 3 * bytes <= Tile::row_bytes) {
        across.fold(Tile::right_of_own(row, 0), Tile::right_of_own(row, bytes));
        across.fold(Tile::right_of_own(row, 2 * bytes), Tile::right_of_own(row, 3 * bytes));
      }
      __syncthreads();
      across.write(Tile::own_column(row));
      __syncthreads();
    }
    return span;
  }

  __device__ void fold_across(int row, int span, Rows& best) const {
    const int last = window().width - span;
    int x = 0;
#pragma unroll 1
    for (; x < last; x += 2 * span)
      best.fold(tile_.tap(row, x), tile_.tap(row, lesser(x + span, last)));
    if (x - span < last) best.fold(tile_.tap(row, last));
  }

  __device__ auto raised(int row) const {
    RaisedRows<T, Pick> best;
#pragma unroll 1
    for (int y = 0; y < window().height; ++y) {
#pragma unroll 1
      for (int x = 0; x < window().width; ++x)
        best.fold(tile_.tap(row + y, x), mask_[y * mask_width_ + x]);
    }
    return best;
  }

  __device__ void finish(const Place& place, int row, Rows& best) const {
    Words words;
    if (resumes_) {
      tile_.load(place, row, tile_.job().written(), words);
      best.fold(words);
    }
#pragma unroll
    for (int r = 0; r < Tile::batch; ++r) words[r] = best[r];
    if (Pass::is_flat && ending_ != Ending::as_is) {
      Words other;
      tile_.load(place, row, other_, other);
#pragma unroll
      for (int r = 0; r < Tile::batch; ++r) {
        const bool from_other = ending_ == Ending::other_less;
        words[r] = difference(from_other ? other[r] : words[r], from_other ? words[r] : other[r]);
      }
    }
    tile_.store(place, row, words);
  }

  __device__ static WordOf<T> difference(WordOf<T> a, WordOf<T> b) {
    if constexpr (std::floating_point<T>) {
      return __builtin_bit_cast(WordOf<T>, __builtin_bit_cast(T, a) - __builtin_bit_cast(T, b));
    } else if constexpr (sizeof(T) == 1) {
      return __vsubus4(a, b);
    } else {
      return std::signed_integral<T> ? __vsubss2(a, b) : __vsubus2(a, b);
    }
  }

  Tile tile_;
  const Mask* mask_;
  int mask_width_;
  bool resumes_;  // The destination holds the best of the pieces before.
  Ending ending_;
  View<const T> other_;
};

}  // namespace cuda

template <class Op>
void enqueue(const MinMaxJob<Op>& job, cudaStream_t stream) {
  job.op.passes([stream]<class T, class Mask>(const ExtremumPass<T, Mask>& pass) {
    pass.with_choice(
        [&]<class Pick>(Pick) { cuda::ExtremumKernel<T, Mask, Pick>::enqueue(pass, stream); });
  });
}

}  // namespace pixmill

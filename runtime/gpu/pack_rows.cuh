// A warp's loads and stores of several rows, a pack a lane, at any alignment and up to any edge.
#pragma once

#include "core/bordered.hpp"
#include "gpu/launch.cuh"
#include "gpu/pack.cuh"

namespace pixmill::cuda {

// Element `x` of some rows, through the border. Lane `i` has found row `i` as its `own_row`.
template <class T, int Rows>
__device__ void fetch_column(const Bordered<T>& source, int x, int own_row, T (&values)[Rows]) {
  const int channels = source.channels;
  const int channel = channels == 3 ? (x % 3 + 3) % 3 : x & (channels - 1);
  const int column = source.border.column(channels == 3 ? (x - channel) / 3 : x >> channels / 2);
  const auto view = pinned(source.view.at(Index{column} * channels + channel, 0));
  __syncwarp();
#pragma unroll
  for (int i = 0; i < Rows; ++i) {
    const int row = __shfl_sync(whole_warp, own_row, i);
    values[i] = column == Border::nowhere || row == Border::nowhere ? T{} : *view.row(row);
  }
}

// Each lane loads aligned packs, and takes what a shifted pack lacks from the next lane. The last
// lane's packs are therefore short by the shift.
template <class T, int N>
class PackRows {
 public:
  using Whole = Pack<T, N>;

  // The warp's first pack starts at element `left`. Elements outside `wanted` may come as any
  // value of T that is in the image, or zero.
  __device__ PackRows(const Bordered<T>& source, int left, Span wanted)
      : source_(source), left_(left), wanted_(wanted) {}

  template <int Rows>
  __device__ void fetch(int top, Whole (&packs)[Rows]) const {
    static_assert(Rows <= warp_size);
    const int x = left_ + Warp::rank() * N;
    const View<const T> view = pinned(source_.view.at(x, 0));
    const int margin = source_.view.at(left_, 0).rows_aligned_to(Whole::bytes) ? 0 : N;
    const int before = x - source_.border.columns.begin * source_.channels - margin;
    const int after = source_.border.columns.end * source_.channels - x - N;
    const bool may_load = before >= 0 && after >= 0;
#pragma unroll
    for (Whole& pack : packs) pack = {};
    if (margin == 0 && source_.border.rows.holds(top, Rows)) {
      const View<const T> first = pinned(view.at(0, top));
#pragma unroll
      for (int i = 0; i < Rows; ++i) {
        if (may_load) packs[i] = Whole::load(first.row(i));
      }
    } else {
      fetch_shifted(view, own_row<Rows>(top), may_load, packs);
    }
    const bool is_loose =
        (before < 0 || after < margin) && x + N > wanted_.begin && x < wanted_.end;
    if (const unsigned loose = __ballot_sync(whole_warp, is_loose)) {
      mend(loose, own_row<Rows>(top), packs);
    }
  }

 private:
  // Lane `i` finds row `i` for all.
  template <int Rows>
  __device__ int own_row(int top) const {
    const int row = source_.border.row(top + lesser(Warp::rank(), Rows - 1));
    __syncwarp();
    return row;
  }

  template <int Rows>
  __device__ static void fetch_shifted(View<const T> view, int own_row, bool may_load,
                                       Whole (&packs)[Rows]) {
    unsigned offsets[Rows];
#pragma unroll
    for (int i = 0; i < Rows; ++i) {
      const int row = __shfl_sync(whole_warp, own_row, i);
      const auto* where = reinterpret_cast<const char*>(view.row(row));
      offsets[i] = static_cast<unsigned>(address_of(where) % Whole::bytes);
      if (may_load && row != Border::nowhere) {
        packs[i] = *reinterpret_cast<const Whole*>(where - offsets[i]);
      }
    }
#pragma unroll
    for (int i = 0; i < Rows; ++i) {
      packs[i] = Straddle<T, N>(packs[i], from_next_lane(packs[i]), offsets[i]).shifted();
    }
  }

  __device__ static Whole from_next_lane(Whole pack) {
    for (auto& word : pack.word) word = __shfl_down_sync(whole_warp, word, 1);
    return pack;
  }

  // Packs at or past the image's edge: the whole warp fetches a few of them, an element a lane.
  template <int Rows>
  __device__ void mend(unsigned loose, int own_row, Whole (&packs)[Rows]) const {
    constexpr int group = warp_size / N;
#pragma unroll 1
    while (loose != 0) {
      const int first = __ffs(static_cast<int>(loose)) - 1;
      loose &= ~(((1U << group) - 1) << first);
      T values[Rows];
      fetch_column(source_, left_ + first * N + Warp::rank(), own_row, values);
      const unsigned own = Warp::rank() - first;
#pragma unroll
      for (int i = 0; i < Rows; ++i) {
        const Whole pack = from_lanes(values[i], static_cast<int>(own * N));
        if (own < group) packs[i] = pack;
      }
    }
  }

  // The pack of the values that the lanes from `first` on have.
  __device__ static Whole from_lanes(T value, int first) {
    constexpr int per_word = greater<int>(1, 4 / sizeof(T));
    Npp32u words[divide_up<int>(sizeof(T), 4)]{};
    memcpy(words, &value, sizeof value);
#pragma unroll
    for (int joined = 1; joined < per_word; joined *= 2) {
      words[0] |= __shfl_down_sync(whole_warp, words[0], joined) << 8 * sizeof(T) * joined;
    }
    Whole pack;
#pragma unroll
    for (int w = 0; w < Whole::words; ++w) {
      const int lane = first + static_cast<int>(4 * w / sizeof(T));
      pack.word[w] = __shfl_sync(whole_warp, words[w % std::size(words)], lane);
    }
    return pack;
  }

  const Bordered<T>& source_;
  int left_;
  Span wanted_;
};

// A destination that is written in packs. Those start `lead` elements before it, to be aligned.
template <class T, int N>
class PackColumns {
 public:
  using Whole = Pack<T, N>;

  PackColumns(View<T> view, NppiSize size, Layout layout)
      : view_(view),
        elements_(size.width * layout.channels),
        height_(size.height),
        keeps_alpha_(layout.keeps_alpha()) {}

  PIXMILL_SHARED int lead() const {
    return static_cast<int>(address_of(view_.data) / sizeof(T) % N);
  }

  // Merging with the destination's alpha would otherwise wait for memory at the very end.
  template <int Rows>
  __device__ void prefetch_alpha(int x, int top) const {
    if (!keeps_alpha_) return;
    const View<T> out = pinned(view_.at(clamped(x, 0, elements_ - 1), top));
#pragma unroll
    for (int r = 0; r < Rows; ++r) prefetch(out.row(lesser(r, height_ - 1 - top)));
  }

  // Whatever of the packs lies in the ROI, whose rows must reach `top`.
  template <int Rows>
  __device__ void store(int x, int top, Whole (&packs)[Rows]) const {
    const int rows_left = height_ - top;
    const View<T> out = pinned(view_.at(x, top));
    if (x < 0 || x > elements_ - N || out.step % Whole::bytes != 0) {
      if (x < elements_) store_loose(out, x, lesser(Rows, rows_left), packs);
      return;
    }
    if (keeps_alpha_) {
      Whole old[Rows];
#pragma unroll
      for (int r = 0; r < Rows; ++r) old[r] = Whole::load(out.row(lesser(r, rows_left - 1)));
#pragma unroll
      for (int r = 0; r < Rows; ++r) packs[r].keep_alpha(old[r], x);
    }
#pragma unroll
    for (int r = 0; r < Rows; ++r) {
      if (r < rows_left) packs[r].store(out.row(r));
    }
  }

 private:
  // A rolled loop, since unrolled it would be a third of the kernel's compile time.
  template <int Rows>
  __device__ void store_loose(View<T> out, int x, int count, Whole (&packs)[Rows]) const {
#pragma unroll 1
    for (int r = 0; r < count; ++r) {
#pragma unroll
      for (int k = 0; k < N; ++k) {
        const bool inside = x + k >= 0 && x + k < elements_;
        if (inside && !(keeps_alpha_ && (x + k & 3) == 3)) out.row(r)[k] = packs[0][k];
      }
#pragma unroll
      for (int next = 1; next < Rows; ++next) packs[next - 1] = packs[next];
    }
  }

  View<T> view_;
  int elements_, height_;
  bool keeps_alpha_;
};

}  // namespace pixmill::cuda

// The ways in which a thread finds the extrema of a batch of rows in its column of a WordTile.
#pragma once

#include "gpu/word_tile.cuh"
#include "ops/morphology/min_max/job.hpp"

namespace pixmill::cuda {

// A word, ready to be compared. `a | b` is the better of the two in each lane.
template <class T, class Pick>
struct Contender {
  WordOf<T> lanes;

  __device__ static Contender of(WordOf<T> word) { return {word}; }
  __device__ WordOf<T> word() const { return lanes; }
  __device__ Contender operator|(Contender other) const {
    return {choose_lanes<T, Pick::greatest>(lanes, other.lanes)};
  }
  __device__ void take(Contender a, Contender b) {
    lanes = choose_lanes<T, Pick::greatest>(lanes, a.lanes, b.lanes);
  }
};

template <class Pick>
struct Contender<Npp8u, Pick> {
  Contender<Npp16u, Pick> even, odd;

  __device__ static Contender of(Npp32u word) { return {{word << 8}, {word}}; }
  __device__ Npp32u word() const { return interleave_bytes(even.lanes, odd.lanes); }
  __device__ Contender operator|(Contender other) const {
    return {even | other.even, odd | other.odd};
  }
  __device__ void take(Contender a, Contender b) {
    even.take(a.even, b.even);
    odd.take(a.odd, b.odd);
  }
};

// Taps come in pairs, since the best of three costs no more than that of two.
template <class T, class Pick>
class ExtremumRows {
  using Tile = WordTile<T>;
  using Column = typename Tile::Column;
  using Tap = typename Tile::Tap;
  using Best = Contender<T, Pick>;
  static constexpr int rows = Tile::batch;

 public:
  // How many rows of a mask fold_marked() takes.
  static constexpr int marks = 8;

  __device__ ExtremumRows() {
#pragma unroll
    for (Best& best : best_) best = Best::of(in_every_lane(Pick::start));
  }

  __device__ WordOf<T> operator[](int row) const { return best_[row].word(); }

  __device__ void write(Column column) const {
#pragma unroll
    for (int r = 0; r < rows; ++r) column[r] = best_[r].word();
  }

  // Takes in words of any source.
  template <class Words>
  __device__ void fold(const Words& words) {
#pragma unroll
    for (int r = 0; r < rows; ++r) best_[r] = best_[r] | Best::of(words[r]);
  }

  __device__ void fold(Tap a, Tap b) {
#pragma unroll
    for (int r = 0; r < rows; ++r) best_[r].take(Best::of(a[r]), Best::of(b[r]));
  }

  // Takes in the rows of a mask's column whose bits are set. Each word is read once for them all.
  template <class Words>
  __device__ void fold_marked(Words tap, unsigned bits) {
    Best seen[rows + marks - 1];
#pragma unroll
    for (int r = 0; r < rows - 1; ++r) seen[r] = Best::of(tap[r]);
#pragma unroll
    for (int i = 0; i < marks; i += 2) {
      if (bits >> i == 0) return;
      seen[rows - 1 + i] = Best::of(tap[rows - 1 + i]);
      seen[rows + i] = Best::of(tap[rows + i]);
      const unsigned pair = bits >> i & 3;
      if (pair == 3) {
#pragma unroll
        for (int r = 0; r < rows; ++r) best_[r].take(seen[r + i], seen[r + i + 1]);
      } else if (pair == 1) {
#pragma unroll
        for (int r = 0; r < rows; ++r) best_[r] = best_[r] | seen[r + i];
      } else if (pair == 2) {
#pragma unroll
        for (int r = 0; r < rows; ++r) best_[r] = best_[r] | seen[r + i + 1];
      }
    }
  }

  // Becomes the best of `height` rows. If that is a batch or more, all the windows share a middle,
  // and each adds a running best of the rows above and of those below, as van Herk's method does.
  __device__ void take_run(Column column, int height) {
    if (height < rows) return fold_marked(column, (1U << height) - 1);
    const auto at = [&](int row) { return Best::of(column[row]); };
    Best running = at(height - 1);
#pragma unroll 2
    for (int r = rows - 1; r < height - 1; r += 2) running.take(at(r), at(r + 1));
    best_[rows - 1] = running;
#pragma unroll
    for (int r = rows - 2; r >= 0; --r) best_[r] = best_[r + 1] | at(r);
#pragma unroll
    for (int r = 1; r < rows; ++r) {
      running = running | at(height - 1 + r);
      best_[r] = best_[r] | running;
    }
  }

 private:
  Best best_[rows];
};

// The same for pixels that a mask's heights are added to.
template <class T, class Pick>
class RaisedRows;

template <class Pick>
class RaisedRows<Npp32f, Pick> {
  using Tile = WordTile<Npp32f>;

 public:
  __device__ RaisedRows() {
#pragma unroll
    for (float& best : best_) best = Pick::start;
  }

  __device__ Npp32u operator[](int row) const { return __float_as_uint(finite<float>(best_[row])); }

  __device__ void fold(Tile::Tap tap, float height) {
#pragma unroll
    for (int r = 0; r < Tile::batch; ++r) {
      const float raised = __uint_as_float(tap[r]) + height;
      best_[r] = Pick::greatest ? fmaxf(best_[r], raised) : fminf(best_[r], raised);
    }
  }

 private:
  float best_[Tile::batch];
};

// Even and odd bytes are widened to signed shorts, and saturated only at the end.
template <class Pick>
class RaisedRows<Npp8u, Pick> {
  using Tile = WordTile<Npp8u>;
  static constexpr Npp32u low_bytes = 0x00FF00FF;

 public:
  __device__ RaisedRows() {
#pragma unroll
    for (int r = 0; r < Tile::batch; ++r) even_[r] = odd_[r] = in_every_lane<Npp16s>(Pick::start);
  }

  __device__ Npp32u operator[](int row) const {
    return __byte_perm(__vimin_s16x2_relu(even_[row], low_bytes),
                       __vimin_s16x2_relu(odd_[row], low_bytes), 0x6240);
  }

  __device__ void fold(Tile::Tap tap, Npp32s height) {
    const Npp32u heights = in_every_lane(static_cast<Npp16s>(byte_height(height)));
    const auto fold_shorts = [&](Npp32u shorts, Npp32u& best) {
      best = Pick::greatest ? __viaddmax_s16x2(shorts, heights, best)
                            : __viaddmin_s16x2(shorts, heights, best);
    };
#pragma unroll
    for (int r = 0; r < Tile::batch; ++r) {
      const Npp32u word = tap[r];
      fold_shorts(word & low_bytes, even_[r]);
      fold_shorts(__byte_perm(word, 0, 0x4341), odd_[r]);
    }
  }

 private:
  Npp32u even_[Tile::batch], odd_[Tile::batch];
};

}  // namespace pixmill::cuda

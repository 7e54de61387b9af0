// A table of up to four piecewise curves that finds a pixel's piece in about one step.
#pragma once

#include "core/rounding.hpp"
#include "core/view.hpp"

namespace pixmill {

// Five words: an odd stride puts 32 pieces in 32 different banks of the GPU's shared memory.
struct CubicPiece {
  float start;
  float a;
  float b = 0, c = 0, d = 0;

  PIXMILL_SHARED float operator()(float x) const {
    const float t = x - start;
    return std::fma(std::fma(std::fma(d, t, c), t, b), t, a);
  }
};

// The last index below `count` that satisfies a predicate which holds up to some point; else 0.
template <class Predicate>
PIXMILL_SHARED int last_where(int count, Predicate holds) {
  int low = 0;
  while (count > 1) {
    const int half = count / 2;
    if (holds(low + half)) low += half;
    count -= half;
  }
  return low;
}

// Pieces of NaN stand before and after each curve.
// A piece is an aggregate that begins with its `start` and its value there.
template <class Piece>
class Pieces {
 public:
  struct Shape {
    int curves;
    int most_levels;

    PIXMILL_SHARED int pieces() const { return most_levels + 2; }
  };

  static std::size_t bytes(Shape shape) { return shape.curves * (shape.pieces() * sizeof(Piece)); }

  // `points(c)` gives curve c's `count`, `level(i)` and `piece(i)`.
  template <class Team, class Points>
  PIXMILL_SHARED Pieces(std::byte* memory, Shape shape, Team team, Points points)
      : pieces_(reinterpret_cast<Piece*>(memory)), in_curve_(shape.pieces()) {
    for (int slot = team.rank(); slot < shape.curves * in_curve_; slot += team.size()) {
      const auto curve = points(slot / in_curve_);
      const int i = slot % in_curve_ - 1;
      const Piece beyond{i == curve.count - 1 ? curve.level(i) : NAN, NAN};
      pieces_[slot] = i >= 0 && i < curve.count - 1 ? curve.piece(i) : beyond;
    }
    team.sync();
  }

  // By a binary search, for a curve that is asked only a few times.
  template <class T>
  PIXMILL_SHARED T search(Channel channel, T pixel) const {
    const auto x = widen<float>(pixel);
    const Piece* curve = pieces_ + channel.index * in_curve_;
    return value_on(curve[last_where(in_curve_, [&](int i) { return curve[i].start <= x; })],
                    pixel);
  }

 protected:
  // A pixel outside its curve's range comes back as it is.
  template <class T>
  PIXMILL_SHARED static T value_on(const Piece& piece, T pixel) {
    const float y = piece(widen<float>(pixel));
    return std::isnan(y) ? pixel : truncate<T>(y);
  }

  Piece* pieces_;
  int in_curve_;
};

// The curves' joint range is cut into equal buckets, and for each curve a bucket names the first
// piece that it can hold.
template <class Piece>
class Piecewise : Pieces<Piece> {
  using Pieces<Piece>::pieces_;

 public:
  using Shape = typename Pieces<Piece>::Shape;

  static std::size_t bytes(Shape shape) {
    return Pieces<Piece>::bytes(shape) + channels(shape) * (buckets(shape) * sizeof(Npp16u));
  }

  template <class Team, class Points>
  PIXMILL_SHARED Piecewise(std::byte* memory, Shape shape, Team team, Points points)
      : Pieces<Piece>(memory, shape, team, points),
        first_pieces_(reinterpret_cast<Npp16u*>(pieces_ + shape.curves * shape.pieces())),
        buckets_(buckets(shape)) {
    float low = INFINITY;
    float high = -INFINITY;
    for (int c = 0; c < shape.curves; ++c) {
      low = std::fmin(low, pieces_[c * shape.pieces() + 1].start);
      high = std::fmax(high, pieces_[c * shape.pieces() + points(c).count].start);
    }
    scale_ = 1 / (high - low);
    offset_ = -low * scale_;
    bool crowded = false;
    for (int slot = team.rank(); slot < channels(shape) * buckets_; slot += team.size()) {
      const int c = lesser(slot / buckets_, shape.curves - 1);
      const int count = points(c).count;
      const auto bucket_at = [&](int i) {
        return bucket_of(pieces_[c * shape.pieces() + i].start);
      };
      const int before =
          last_where(count + 1, [&](int i) { return bucket_at(i) < slot % buckets_; });
      first_pieces_[slot] = static_cast<Npp16u>(c * shape.pieces() + before);
      crowded |= before + 2 <= count && bucket_at(before + 2) <= slot % buckets_;
    }
    crowded_ = team.sync_any(crowded);
  }

  // Whether some bucket holds two levels. Otherwise map() needs no loop, and so no branch.
  PIXMILL_SHARED bool is_crowded() const { return crowded_; }

  template <bool Crowded, class T>
  PIXMILL_SHARED T map(Channel channel, T pixel) const {
    const auto x = widen<float>(pixel);
    const Piece* piece = pieces_ + (first_pieces_ + channel.index * buckets_)[bucket_of(x)];
    if constexpr (Crowded) {
      while (x >= piece[1].start) ++piece;  // Stops at the closing NaN, however levels are ordered.
    } else if (x >= piece[1].start) {
      ++piece;
    }
    return Pieces<Piece>::value_on(*piece, pixel);
  }

 private:
  // Few buckets hold two levels, and 128 of them still read from shared memory in two steps.
  PIXMILL_SHARED static int buckets(Shape shape) { return greater(128, 2 * shape.most_levels); }
  // A kept alpha channel is looked up too, and then thrown away.
  PIXMILL_SHARED static int channels(Shape shape) { return shape.curves == 3 ? 4 : shape.curves; }

  // Never falls as x rises, so a level in an earlier bucket lies below every x of this one.
  PIXMILL_SHARED int bucket_of(float x) const {
    return nearest_index(unit_interval(std::fma(x, scale_, offset_)),
                         static_cast<float>(buckets_ - 1));
  }

  Npp16u* first_pieces_;
  int buckets_;
  float scale_;
  float offset_;
  bool crowded_;
};

}  // namespace pixmill

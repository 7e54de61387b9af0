// A table of up to four piecewise cubic curves that finds a pixel's piece in about one step.
#pragma once

#include "core/rounding.hpp"
#include "core/view.hpp"

namespace pixmill {

// Five words: an odd stride puts 32 pieces in 32 different banks of the GPU's shared memory.
struct CubicPiece {
  float start;
  float a, b, c, d;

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

// Each curve's range is cut into equal buckets, and a bucket names the first piece it can hold.
class PiecewiseCubic {
 public:
  struct Shape {
    int curves;
    int most_levels;

    // Few buckets hold two levels, and 128 of them still read from shared memory in two steps.
    PIXMILL_SHARED int buckets() const { return greater(128, 2 * most_levels); }
  };

  static std::size_t bytes(Shape shape) {
    return max_curves * sizeof(Range) + shape.curves * (shape.most_levels * sizeof(CubicPiece) +
                                                        shape.buckets() * sizeof(Npp16u));
  }

  // `points(c)` gives curve c's `count`, `level(i)` and `piece(i)`.
  template <class Team, class Points>
  PIXMILL_SHARED PiecewiseCubic(std::byte* memory, Shape shape, Team team, Points points)
      : ranges_(reinterpret_cast<Range*>(memory)),
        pieces_(reinterpret_cast<CubicPiece*>(ranges_ + max_curves)),
        first_pieces_(reinterpret_cast<Npp16u*>(pieces_ + Index{shape.curves} * shape.most_levels)),
        last_bucket_(static_cast<float>(shape.buckets() - 1)) {
    for (int slot = team.rank(); slot < shape.curves * shape.most_levels; slot += team.size()) {
      const auto curve = points(slot / shape.most_levels);
      const int i = slot % shape.most_levels;
      if (i < curve.count - 1) pieces_[slot] = curve.piece(i);
      if (i == curve.count - 1) pieces_[slot].start = curve.level(i);
    }
    for (int c = team.size() - 1 - team.rank(); c < max_curves; c += team.size()) {
      const auto curve = points(c);
      const float low = c < shape.curves ? curve.level(0) : 0;
      const float high = c < shape.curves ? curve.level(curve.count - 1) : 0;
      ranges_[c] = {low, high, last_bucket_ / (high - low), c * shape.buckets()};
    }
    team.sync();
    for (int slot = team.rank(); slot < shape.curves * shape.buckets(); slot += team.size()) {
      const int c = slot / shape.buckets();
      const int first = c * shape.most_levels;
      const int before = last_where(points(c).count - 1, [&](int i) {
        return bucket_of(ranges_[c], pieces_[first + i].start) < slot;
      });
      first_pieces_[slot] = static_cast<Npp16u>(first + before);
    }
    team.sync();
  }

  // A pixel outside its curve's range comes back as it is.
  template <class T>
  PIXMILL_SHARED T map(Channel channel, T pixel) const {
    const Range range = ranges_[channel.index];
    const auto x = widen<float>(pixel);
    if (!(x >= range.low && x < range.high)) return pixel;
    const CubicPiece* piece = pieces_ + first_pieces_[bucket_of(range, x)];
    while (x >= piece[1].start) ++piece;  // Stops at `high`, however the levels are ordered.
    return truncate<T>((*piece)(x));
  }

 private:
  static constexpr int max_curves = 4;

  struct alignas(16) Range {
    float low, high;
    float buckets_per_unit;
    int first_bucket;
  };

  // Never falls as x rises, so a level in an earlier bucket lies below every x of this one.
  PIXMILL_SHARED int bucket_of(const Range& range, float x) const {
    const float position = std::fmin((x - range.low) * range.buckets_per_unit, last_bucket_);
    return range.first_bucket + truncate<int>(position);
  }

  Range* ranges_;
  CubicPiece* pieces_;
  Npp16u* first_pieces_;
  float last_bucket_;
};

}  // namespace pixmill

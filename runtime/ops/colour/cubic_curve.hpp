#pragma once

#include "core/operands.hpp"
#include "core/rounding.hpp"
#include "core/status.hpp"
#include "ops/colour/piecewise_cubic.hpp"

namespace pixmill {

// One channel's points, in the caller's memory.
template <class Level>
struct CurvePoints {
  const Level* levels;
  const Level* values;
  int count;

  PIXMILL_SHARED float level(int i) const { return static_cast<float>(levels[i]); }

  // From level i to i + 1: the middle third of the natural spline through points i - 1 to i + 2.
  PIXMILL_SHARED CubicPiece piece(int i) const {
    const auto [h0, s0] = interval(i - 1);
    const auto [h1, s1] = interval(i);
    const auto [h2, s2] = interval(i + 1);
    const double left = 2 * (h0 + h1);
    const double right = 2 * (h1 + h2);
    const double scale = 1 / (left * right - h1 * h1);
    // A sixth of the second derivative at each end.
    const double m1 = ((s1 - s0) * right - (s2 - s1) * h1) * scale;
    const double m2 = ((s2 - s1) * left - (s1 - s0) * h1) * scale;
    return {level(i), static_cast<float>(values[i]), static_cast<float>(s1 - h1 * (2 * m1 + m2)),
            static_cast<float>(3 * m1), static_cast<float>((m2 - m1) / h1)};
  }

 private:
  struct Interval {
    double width;
    double slope;
  };

  // A point reflected through an end repeats the interval at that end.
  PIXMILL_SHARED Interval interval(int i) const {
    i = clamped(i, 0, count - 2);
    const double width = static_cast<double>(levels[i + 1]) - levels[i];
    return {width, (static_cast<double>(values[i + 1]) - values[i]) / width};
  }
};

// `Points` is CurvePoints, or a kind of it that has another piece().
template <class T, class Level, class Points>
class Curve {
  static constexpr bool is_byte = sizeof(T) == 1;
  using Piece = decltype(Points{}.piece(0));
  using Table = std::conditional_t<is_byte, Pieces<Piece>, Piecewise<Piece>>;

 public:
  Curve(PerChannel<const Level*> values, PerChannel<const Level*> levels, PerChannel<int> counts)
      : levels_(levels), values_(values), counts_(counts) {
    constexpr int most = is_byte ? byte_values : 1024;
    for (int c = 0; c < counts.count; ++c) {
      if (counts[c] < 2 || counts[c] > most) {
        fail(NPP_LUT_NUMBER_OF_LEVELS_ERROR, "%s = %d for channel %d is not from 2 to %d",
             counts.name, counts[c], c, most);
      }
      shape_.curves = counts.count;
      shape_.most_levels = greater(shape_.most_levels, counts[c]);
    }
  }

  // The definition. It runs in pipelines, and on a GPU whose shared memory cannot hold the table.
  PIXMILL_SELDOM T operator()(Channel channel, T pixel) const {
    const Points curve = points(channel);
    const auto x = widen<float>(pixel);
    if (curve.count == 0 || !(x >= curve.level(0) && x < curve.level(curve.count - 1))) {
      if constexpr (is_byte) return last_level_rule(channel, pixel, pixel);
      return pixel;
    }
    const int i = last_where(curve.count - 1, [&](int k) { return curve.level(k) <= x; });
    const float y = curve.piece(i)(x);
    return std::isnan(y) ? pixel : truncate<T>(y);
  }

  static constexpr bool is_costly = sizeof(T) > 1;  // Bytes have a table of every value already.

  std::size_t table_bytes() const { return byte_table_size + Table::bytes(shape_); }

  template <class Team, class Body>
  PIXMILL_SHARED void with_table(std::byte* memory, Team team, Body body) const {
    const Table curves(memory + byte_table_size, shape_, team,
                       [this](int c) { return points({c}); });
    if constexpr (is_byte) {
      auto* table = reinterpret_cast<T*>(memory);
      for (int i = team.rank(); i < shape_.curves * byte_values; i += team.size()) {
        const Channel channel{i / byte_values};
        table[i] =
            last_level_rule(channel, curves.search(channel, static_cast<T>(i)), i % byte_values);
      }
      team.sync();
      body(ByteTable{table});
    } else if (curves.is_crowded()) {
      body(Buckets<true>{curves});
    } else {
      body(Buckets<false>{curves});
    }
  }

 private:
  static constexpr int byte_values = 256;
  static constexpr std::size_t byte_table_size = is_byte ? 4 * byte_values : 0;

  struct ByteTable {
    const T* table;
    PIXMILL_SHARED T operator()(Channel c, T pixel) const {
      return table[c.index * byte_values + pixel];
    }
  };

  template <bool Crowded>
  struct Buckets {
    Table curves;
    PIXMILL_SHARED T operator()(Channel c, T pixel) const {
      return curves.template map<Crowded>(c, pixel);
    }
  };

  PIXMILL_SHARED Points points(Channel c) const { return {levels_[c], values_[c], counts_[c]}; }

  // With a level for every byte, NPP maps the last level too.
  PIXMILL_SHARED T last_level_rule(Channel channel, T mapped, int pixel) const {
    const Points curve = points(channel);
    constexpr int last = byte_values - 1;
    const bool applies = curve.count == byte_values && curve.levels[last] == pixel;
    return applies ? saturate<T>(curve.values[last]) : mapped;
  }

  ChannelValues<const Level*> levels_;
  ChannelValues<const Level*> values_;
  ChannelValues<int> counts_;
  typename Pieces<Piece>::Shape shape_{};
};

template <class T, class Level>
using CubicCurve = Curve<T, Level, CurvePoints<Level>>;

}  // namespace pixmill

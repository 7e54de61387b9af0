// Large templates on the CPU. Products come from transforms of two tiles at a time, in double
// precision, so that for bytes they round to the exact sums. The other totals are running sums.
#pragma once

#include <optional>
#include <utility>

#include "cpu/parallel.hpp"
#include "cpu/tile_correlation.hpp"
#include "ops/statistics/matching/large/totals.hpp"

namespace pixmill::cpu {

// How the result is cut up. The sizes alone decide that, so the number of threads changes no bit.
struct MatchTiling {
  NppiSize transform;
  NppiSize results;  // of a tile
  Index across;
  Index count;

  MatchTiling(const LargeMatch& match, NppiSize size)
      : transform(size),
        results{size.width - match.pattern_size.width + 1,
                size.height - match.pattern_size.height + 1},
        across(divide_up(match.frame.size.width, results.width)),
        count(across * divide_up(match.frame.size.height, results.height)) {}

  static MatchTiling cheapest(const LargeMatch& match) {
    constexpr Index longest = 1 << 30;
    const auto least = [](int side) {
      return static_cast<Index>(std::bit_ceil(static_cast<unsigned>(greater(side, 16))));
    };
    std::optional<MatchTiling> best;
    const auto [width, height] = match.pattern_size;
    for (Index x = least(width); x <= lesser(8 * least(width), longest); x *= 2) {
      for (Index y = least(height); y <= lesser(8 * least(height), longest); y *= 2) {
        const MatchTiling tiling(match, {static_cast<int>(x), static_cast<int>(y)});
        if (!best || tiling.cost() < best->cost()) best = tiling;
      }
    }
    if (!best) throw std::bad_alloc();
    return *best;
  }

  Index pairs() const { return divide_up<Index>(count, 2); }
  Index points() const { return Index{transform.width} * transform.height; }

 private:
  // A point costs more as the tile outgrows each cache. The template counts as a pair.
  double cost() const {
    const auto size = static_cast<double>(points());
    return static_cast<double>(pairs() + 1) * size * (8 + std::log2(size) + std::sqrt(size) / 64);
  }
};

// One channel of an image, as doubles, with zeros around it.
struct MatchPlane {
  const LargeMatch& match;
  View<const std::byte> view;
  NppiSize size;
  int channel;

  void fetch(Index left, Index y, int count, double* __restrict values) const {
    const bool has_row = y >= 0 && y < size.height;
    const Index begin = clamped<Index>(-left, 0, count);
    const Index end = has_row ? clamped<Index>(size.width - left, begin, count) : begin;
    std::fill(values, values + begin, 0);
    std::fill(values + end, values + count, 0);
    if (begin == end) return;
    match.with_pixel_type<float>([&]<class T>(T) {
      const int channels = match.layout.channels;
      const T* row = view.as<const T>().row(static_cast<int>(y)) + channel;
      if (channels == 1) {
        for (Index x = begin; x < end; ++x) values[x] = row[left + x];
      } else {
        for (Index x = begin; x < end; ++x) values[x] = row[(left + x) * channels];
      }
    });
  }
};

struct TransformedTemplate {
  TileCorrelation spectrum;
  TemplateTotals totals{};

  explicit TransformedTemplate(NppiSize transform) : spectrum(transform) {}

  void take(const LargeMatch& match, int length, int channel) {
    const MatchPlane plane{match, match.pattern, match.pattern_size, channel};
    std::vector<double> row(length);
    double origin = 0, sum = 0, squares = 0;
    if (match.depth == LargeMatch::Depth::real) plane.fetch(0, 0, 1, &origin);
    spectrum.take_rows(plane.size.height, [&](int top, ComplexLanes* rows) {
      std::fill_n(rows, length, ComplexLanes{});
      for (int lane = 0; lane < lesser(ComplexLanes::count, plane.size.height - top); ++lane) {
        plane.fetch(0, top + lane, plane.size.width, row.data());
        for (int x = 0; x < plane.size.width; ++x) {
          const double tap = is_transformable(row[x]) ? row[x] : NAN;
          rows[x].real[lane] = tap;
          sum += tap - origin;
          squares += (tap - origin) * (tap - origin);
        }
      }
    });
    spectrum.become_pattern();
    totals = TemplateTotals::of(match.measure, match.area(), origin, sum, squares);
  }
};

// The sums over each window of one row of a tile, which slide down it.
class WindowSums {
 public:
  struct Run {
    std::vector<double> sums, squares, spoilt;

    explicit Run(int length) : sums(length), squares(length), spoilt(length) {}
  };

  explicit WindowSums(int length) : columns_(length), windows_(length) {}

  void clear() {
    for (auto* run : {&columns_.sums, &columns_.squares, &columns_.spoilt})
      std::ranges::fill(*run, 0);
  }

  // A sign of -1 takes the row away.
  void add_row(const double* __restrict values, double sign) {
    double* __restrict sums = columns_.sums.data();
    double* __restrict squares = columns_.squares.data();
    double* __restrict spoilt = columns_.spoilt.data();
    const std::size_t length = columns_.sums.size();
#pragma omp simd
    for (std::size_t x = 0; x < length; ++x) {
      const double value = is_transformable(values[x]) ? values[x] : 0;
      sums[x] += sign * value;
      squares[x] += sign * value * value;
      spoilt[x] += is_transformable(values[x]) ? 0 : sign;
    }
  }

  const Run& across(int width, int count) {
    const auto& [sums, squares, spoilt] = columns_;
    double sum = 0, square = 0, spoil = 0;
    for (int x = 0; x < width; ++x) sum += sums[x], square += squares[x], spoil += spoilt[x];
    for (int x = 0;; ++x) {
      windows_.sums[x] = sum, windows_.squares[x] = square, windows_.spoilt[x] = spoil;
      if (x + 1 == count) return windows_;
      sum += sums[x + width] - sums[x];
      square += squares[x + width] - squares[x];
      spoil += spoilt[x + width] - spoilt[x];
    }
  }

 private:
  Run columns_, windows_;
};

// What a thread needs to match pairs of tiles.
class TilePair {
  static constexpr int lanes = ComplexLanes::count;

 public:
  TilePair(const LargeMatch& match, const MatchTiling& tiling)
      : match_(match),
        tiling_(tiling),
        length_(tiling.transform.width),
        correlation_(tiling.transform),
        sums_{WindowSums(length_), WindowSums(length_)},
        rows_(Index{2} * lanes * length_),
        products_(length_),
        scores_(length_) {}

  void match(Index pair, int channel, const TransformedTemplate& pattern) {
    channel_ = channel;
    for (int part = 0; part < 2; ++part) tiles_[part] = tile(2 * pair + part);
    const int height = greater(tiles_[0].height, tiles_[1].height);
    tile_squares_ = 0;
    is_spoilt_ = is_sliding_[0] = is_sliding_[1] = false;
    correlation_.take_rows(height + match_.pattern_size.height - 1,
                           [&](int top, ComplexLanes* rows) { take(top, rows); });
    correlation_.correlate_with(pattern.spectrum);
    for (int top = 0; top < height; top += lanes) {
      const ComplexLanes* products = correlation_.rows_from(top);
      for (int part = 0; part < 2; ++part) {
        for (int y = top; y < lesser(top + lanes, tiles_[part].height); ++y)
          write_row(part, y, products, pattern.totals);
      }
    }
  }

 private:
  // In the result. One past the last has no rows.
  NppiRect tile(Index number) const {
    if (number == tiling_.count) return {};
    const auto [width, height] = tiling_.results;
    const auto x = static_cast<int>(number % tiling_.across * width);
    const auto y = static_cast<int>(number / tiling_.across * height);
    return {x, y, lesser(width, match_.frame.size.width - x),
            lesser(height, match_.frame.size.height - y)};
  }

  // Row `y` of a tile's footprint.
  void fetch(int part, int y, double* values) const {
    const NppiRect tile = tiles_[part];
    const MatchPlane plane{match_, match_.source, tile.height > 0 ? match_.source_size : NppiSize{},
                           channel_};
    plane.fetch(Index{tile.x} - match_.frame.reach.x, Index{tile.y} - match_.frame.reach.y + y,
                length_, values);
  }

  void take(int top, ComplexLanes* rows) {
    const Index length = length_;
    double* values = rows_.data();
    for (int i = 0; i < 2 * lanes; ++i) fetch(i / lanes, top + i % lanes, values + i * length);
    if (match_.depth == LargeMatch::Depth::real) {
      double squares = 0, spoilt = 0;
#pragma omp simd reduction(+ : squares, spoilt)
      for (Index i = 0; i < 2 * lanes * length; ++i) {
        spoilt += is_transformable(values[i]) ? 0.0 : 1.0;
        values[i] = is_transformable(values[i]) ? values[i] : 0;
        squares += values[i] * values[i];
      }
      tile_squares_ += squares;
      is_spoilt_ |= spoilt > 0;
    }
    for (Index x = 0; x < length; ++x) {
      const auto at = [&](int row) { return values[row * length + x]; };
      rows[x] = {ComplexLanes::Reals{at(0), at(1), at(2), at(3)},
                 ComplexLanes::Reals{at(4), at(5), at(6), at(7)}};
    }
  }

  const WindowSums::Run& slide_to(int part, int y) {
    const auto [width, height] = match_.pattern_size;
    WindowSums& sums = sums_[part];
    const bool starts = !std::exchange(is_sliding_[part], true);
    if (starts) sums.clear();
    // The row that leaves, and then those that enter.
    for (int i = starts ? 0 : -1; i < height; i = i < 0 ? height - 1 : i + 1) {
      fetch(part, y + i, rows_.data());
      sums.add_row(rows_.data(), i < 0 ? -1 : 1);
    }
    return sums.across(width, tiles_[part].width);
  }

  // A plain correlation needs them only to find windows that are spoilt or hold next to nothing.
  bool needs_window_sums(int part, const TemplateTotals& totals) const {
    if (totals.measure() != Likeness::correlation || is_spoilt_ || is_sliding_[part]) return true;
    if (match_.depth != LargeMatch::Depth::real) return false;
    Index faint = 0;
    for (int x = 0; x < tiles_[part].width; ++x)
      faint += totals.is_above_noise(products_[x], tile_squares_) ? 0 : 1;
    return faint > 0;
  }

  void score_row(int part, int y, const TemplateTotals totals) {
    const int width = tiles_[part].width;
    const double* products = products_.data();
    float* scores = scores_.data();
    if (!needs_window_sums(part, totals)) {
      for (int x = 0; x < width; ++x) scores[x] = static_cast<float>(products[x]);
      return;
    }
    const WindowSums::Run& run = slide_to(part, y);
    const double *sums = run.sums.data(), *squares = run.squares.data(),
                 *spoilt = run.spoilt.data();
    totals.with_measure([&, tile_squares = tile_squares_](auto measure) {
      for (int x = 0; x < width; ++x) {
        const float score = totals.score(measure, {products[x], sums[x], squares[x]}, tile_squares);
        scores[x] = spoilt[x] > 0 ? NAN : score;
      }
    });
  }

  void write_row(int part, int y, const ComplexLanes* rows, const TemplateTotals& totals) {
    const NppiRect tile = tiles_[part];
    double* products = products_.data();
    for (int x = 0; x < tile.width; ++x)
      products[x] = (part == 0 ? rows[x].real : rows[x].imaginary)[y % lanes];
    if (match_.depth != LargeMatch::Depth::real) {
      for (int x = 0; x < tile.width; ++x) products[x] = std::rint(products[x]) + 0.0;  // never -0
    }
    score_row(part, y, totals);
    const float* scores = scores_.data();
    const Index channels = match_.layout.channels;
    const Index first = tile.x * channels + channel_;
    if (match_.writes_bytes) {
      Npp8u* out = match_.destination.as<Npp8u>().row(tile.y + y) + first;
      for (int x = 0; x < tile.width; ++x) out[x * channels] = match_.to_byte(scores[x]);
    } else if (channels == 1) {
      std::copy_n(scores, tile.width, match_.destination.as<float>().row(tile.y + y) + first);
    } else {
      float* out = match_.destination.as<float>().row(tile.y + y) + first;
      for (int x = 0; x < tile.width; ++x) out[x * channels] = scores[x];
    }
  }

  const LargeMatch& match_;
  const MatchTiling& tiling_;
  int length_;  // of a row of the transform
  TileCorrelation correlation_;
  WindowSums sums_[2];
  std::vector<double> rows_, products_;
  std::vector<float> scores_;
  NppiRect tiles_[2]{};  // in the real part, and in the imaginary
  int channel_ = 0;
  double tile_squares_ = 0;
  bool is_spoilt_ = false;
  bool is_sliding_[2]{};  // once a row of the tile has needed its windows' sums
};

inline void match_large(const LargeMatch& match) {
  const MatchTiling tiling = MatchTiling::cheapest(match);
  const int channels = match.layout.computed;
  const Index cost = 64 * tiling.points();
  std::vector<TransformedTemplate> patterns;
  patterns.reserve(channels);
  for (int c = 0; c < channels; ++c) patterns.emplace_back(tiling.transform);
  for_rows(channels, cost, [&](int c) { patterns[c].take(match, tiling.transform.width, c); });
  for_ranges(static_cast<int>(tiling.pairs() * channels), cost, [&](int begin, int end) {
    TilePair pair(match, tiling);
    for (int i = begin; i < end; ++i)
      pair.match(i / channels, i % channels, patterns[i % channels]);
  });
}

}  // namespace pixmill::cpu

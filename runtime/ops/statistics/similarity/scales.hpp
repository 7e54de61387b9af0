// One channel of a pair of images at each scale of a similarity measure, and its share of scratch.
#pragma once

#include "ops/statistics/image_pairs.hpp"
#include "ops/statistics/similarity/op.hpp"

namespace pixmill {

// The edge pixel is repeated first. A place far outside gives some pixel inside.
PIXMILL_SHARED int reflected(int place, int side) {
  const unsigned ahead = place < 0 ? ~place : place;
  return static_cast<int>(lesser(lesser(ahead, 2U * side - 1 - ahead), side - 1U));
}

// Both images at one scale: the caller's bytes, or floats side by side in scratch.
struct ScaledPair {
  using Both = Pixel<float, 2>;
  struct alignas(sizeof(Both)) Stored : Both {};

  NppiSize size;
  Stored* floats;  // null for bytes
  View<const Npp8u> bytes[2];
  int channels;

  // Calls `use(read)`, with a `read(x, y)` that has no test in it.
  template <class Use>
  PIXMILL_SHARED void with_reader(Use use) const {
    if (floats != nullptr) {
      use([&](int x, int y) -> Both { return Stored(at(x, y)); });
    } else {
      use([&](int x, int y) -> Both {
        return {static_cast<float>(bytes[0].row(y)[x * channels]),
                static_cast<float>(bytes[1].row(y)[x * channels])};
      });
    }
  }

  PIXMILL_SHARED Stored& at(int x, int y) const { return floats[Index{y} * size.width + x]; }
};

// A measure of one scale, whose floats are in scratch before the job starts.
template <class Measure>
concept StoredByCaller = Measure::is_stored_by_caller;

template <class Measure>
class Pyramid {
 public:
  // Scores are in fixed point, so their sums are exact in any order.
  using Sums = Pixel<Npp64s, Measure::scores>;
  // Of windows. The GPU keeps the sums of each tile in scratch.
  static constexpr int tile_width = 118;
  static constexpr int tile_height = 8;

  struct Level {
    int index;
    NppiSize size;
    bool is_stored;
    Index first_pixel;  // among those stored
    int first_tile;

    PIXMILL_SHARED NppiSize windows() const {
      return {size.width - 2 * Measure::margin, size.height - 2 * Measure::margin};
    }
    PIXMILL_SHARED int tiles_across() const { return divide_up(windows().width, tile_width); }
    PIXMILL_SHARED int end_tile() const {
      return first_tile + tiles_across() * divide_up(windows().height, tile_height);
    }
    PIXMILL_SHARED Index end_pixel() const {
      return first_pixel + (is_stored ? Index{size.width} * size.height : 0);
    }
    PIXMILL_SHARED Level next() const {
      return {index + 1, shrunk(size, 2), true, end_pixel(), end_tile()};
    }
  };

  PIXMILL_SHARED static Level level(NppiSize size, int index) {
    const int factor = Measure::first_factor(size);
    Level level{0, factor > 1 ? shrunk(size, factor) : size, factor > 1 || StoredByCaller<Measure>,
                0, 0};
    while (level.index < index) level = level.next();
    return level;
  }

  PIXMILL_SHARED static Level top(NppiSize size) { return level(size, Measure::levels - 1); }

  PIXMILL_SHARED static Index bytes_for(const Level& top) {
    return top.end_pixel() * sizeof(ScaledPair::Stored) + top.end_tile() * sizeof(Sums);
  }

  PIXMILL_SHARED Pyramid(const ImagePair<Npp8u>& pair, int channel, int channels)
      : source_{pair.size,
                nullptr,
                {pair.images[0].at(channel, 0), pair.images[1].at(channel, 0)},
                channels} {
    const Level last = top(pair.size);
    pixels_ =
        reinterpret_cast<ScaledPair::Stored*>(pair.aligned_scratch() + channel * bytes_for(last));
    sums_ = reinterpret_cast<Sums*>(pixels_ + last.end_pixel());
  }

  PIXMILL_SHARED Level level(int index) const { return level(source_.size, index); }
  PIXMILL_SHARED Sums& sums(int tile) const { return sums_[tile]; }

  PIXMILL_SHARED ScaledPair scale(const Level& level) const {
    ScaledPair scale = source_;
    if (level.is_stored) scale.size = level.size, scale.floats = pixels_ + level.first_pixel;
    return scale;
  }

  // A pixel of the first level, if it is stored: the mean of a square of the source.
  PIXMILL_SHARED ScaledPair::Both square_mean(int x, int y) const {
    const int side = Measure::first_factor(source_.size);
    Npp64u totals[2]{};
    for (int i = 0; i < side; ++i) {
      const int row = reflected(y * side - side / 2 + i, source_.size.height);
      for (int j = 0; j < side; ++j) {
        const int element =
            reflected(x * side - side / 2 + j, source_.size.width) * source_.channels;
        for (int k = 0; k < 2; ++k) totals[k] += source_.bytes[k].row(row)[element];
      }
    }
    return {mean_of_square(totals[0], side), mean_of_square(totals[1], side)};
  }

  template <class Total>
  PIXMILL_SHARED static float mean_of_square(Total total, int side) {
    return static_cast<float>(total) / static_cast<float>(side * side);
  }

  // Fills `Run` rows of one column of a scale from the scale below.
  template <int Run>
  PIXMILL_SHARED static void halve(const ScaledPair& from, const ScaledPair& to, int x, int y) {
    constexpr int taps = Measure::taps;
    int columns[taps];
    for (int j = 0; j < taps; ++j) columns[j] = reflected(2 * x - taps / 2 + j, from.size.width);
    ScaledPair::Both sums[Run]{};
    from.with_reader([&](auto read) {
      PIXMILL_UNROLLED
      for (int i = 0; i < 2 * (Run - 1) + taps; ++i) {
        const int row = reflected(2 * y - taps / 2 + i, from.size.height);
        ScaledPair::Both line{};
        for (int j = 0; j < taps; ++j) add_tap(line, j, read(columns[j], row));
        for (int r = 0; r < Run; ++r) {
          if (i >= 2 * r && i < 2 * r + taps) add_tap(sums[r], i - 2 * r, line);
        }
      }
    });
    for (int r = 0; r < Run; ++r) {
      if (y + r < to.size.height) to.at(x, y + r) = {sums[r]};
    }
  }

  PIXMILL_SHARED static void add_scores(Sums& sums, const SsimWindow& window, int level) {
    const auto scores = Measure::score(window, level);
    for (int i = 0; i < Measure::scores; ++i) sums[i] += round_to_even<int>(scores[i] * unit);
  }

  // What a level contributes to the product that is the result.
  PIXMILL_SHARED static double factor(const Level& level, const Sums& sums) {
    const double full = double{unit} * level.windows().width * level.windows().height;
    Pixel<double, Measure::scores> means;
    for (int i = 0; i < Measure::scores; ++i) means[i] = static_cast<double>(sums[i]) / full;
    return Measure::factor(means, level.index);
  }

 private:
  static constexpr float unit = 0x1p28F;

  // As in NPP, an odd side gains a pixel whatever the factor.
  PIXMILL_SHARED static NppiSize shrunk(NppiSize size, int factor) {
    return {size.width / factor + size.width % 2, size.height / factor + size.height % 2};
  }

  PIXMILL_SHARED static void add_tap(ScaledPair::Both& sums, int tap, ScaledPair::Both values) {
    for (int k = 0; k < 2; ++k) sums[k] = std::fma(Measure::tap(tap), values[k], sums[k]);
  }

  ScaledPair source_;
  ScaledPair::Stored* pixels_;
  Sums* sums_;
};

}  // namespace pixmill

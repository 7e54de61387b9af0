// Histogram equalisation. Each tile's values are counted, the counts become a table of levels, and
// each pixel blends the tables of the four tiles around it. Plain equalisation has one tile.
#pragma once

#include "core/rounding.hpp"
#include "core/status.hpp"
#include "skeletons/each/job.hpp"
#include "skeletons/gather/job.hpp"

namespace pixmill {

// The tiles, and their arrays in scratch. A tile's bins are cut into runs, for a thread each.
template <class T>
struct ToneTiles {
  static constexpr int bins = highest<T> + 1;
  static constexpr int run_length = sizeof(T) == 1 ? 8 : 256;
  static constexpr int runs = bins / run_length;
  static constexpr int most_along_a_side = 256;

  struct Run {
    Npp32u kept;   // the sum of its counts, once they are clipped
    Npp32u first;  // its first count that is not 0
  };

  View<const T> source;
  NppiSize size;
  NppiSize grid;
  NppiSize tile;
  Npp32u* counts;
  Run* summaries;
  T* levels;

  ToneTiles(const Roi& roi, const Image<const T>& from, Value<NppiSize> given, Npp8u* scratch)
      : source(from.view(roi.size.width)), size(roi.size), grid(checked(given)) {
    // As in OpenCV, if either side needs padding, both gain some.
    const int more = size.width % grid.width != 0 || size.height % grid.height != 0 ? 1 : 0;
    if ((Index{size.width} / grid.width + more) * (Index{size.height} / grid.height + more) >
        highest<int>) {
      fail(NPP_SIZE_ERROR, "%s = %dx%d has tiles of 2^31 pixels or more", roi.name, size.width,
           size.height);
    }
    tile = {size.width / grid.width + more, size.height / grid.height + more};
    counts = reinterpret_cast<Npp32u*>(scratch + (-address_of(scratch) % sizeof(Npp32u)));
    summaries = reinterpret_cast<Run*>(counts + count() * bins);
    levels = reinterpret_cast<T*>(summaries + count() * runs);
  }

  static NppiSize checked(Value<NppiSize> grid) {
    const auto [across, down] = grid.value;
    if (lesser(across, down) < 1 || greater(across, down) > most_along_a_side) {
      fail(NPP_SIZE_ERROR, "%s = {%d, %d} must have from 1 to %d tiles a side", grid.name, across,
           down, most_along_a_side);
    }
    return grid.value;
  }

  static std::size_t scratch_bytes(NppiSize grid) {
    constexpr std::size_t each = bins * (sizeof(Npp32u) + sizeof(T)) + runs * sizeof(Run);
    return each * grid.width * grid.height + sizeof(Npp32u) - 1;
  }

  PIXMILL_SHARED Index count() const { return Index{grid.width} * grid.height; }
  PIXMILL_SHARED int area() const { return tile.width * tile.height; }

  // Pixel (x, y) of a tile. The last tiles run past the image, which is mirrored there.
  PIXMILL_SHARED const T* row(int index, int y) const {
    return source.row(mirrored(index / grid.width * tile.height + y, size.height));
  }
  PIXMILL_SHARED int column(int index, int x) const {
    return mirrored(index % grid.width * tile.width + x, size.width);
  }

 private:
  PIXMILL_SHARED static int mirrored(unsigned place, unsigned side) {
    if (place < side) return static_cast<int>(place);
    const unsigned period = greater(2 * side - 2, 1U);
    return static_cast<int>(lesser(place % period, period - place % period));
  }
};

template <class T>
struct ClearToneCounts {
  ToneTiles<T> tiles;

  PIXMILL_SHARED Index count() const { return tiles.count() * tiles.bins; }
  PIXMILL_SHARED void operator()(Index i) const { tiles.counts[i] = 0; }
};

// A job, which cpu.hpp and gpu.cuh run.
template <class T>
struct CountTones {
  ToneTiles<T> tiles;
};

template <class T>
struct SummariseToneRuns {
  ToneTiles<T> tiles;
  Npp32u limit;

  PIXMILL_SHARED Index count() const { return tiles.count() * tiles.runs; }
  static constexpr int item_cost() { return ToneTiles<T>::run_length; }

  PIXMILL_SHARED void operator()(Index run) const {
    typename ToneTiles<T>::Run summary{};
    for (int i = 0; i < tiles.run_length; ++i) {
      const Npp32u count = tiles.counts[run * tiles.run_length + i];
      summary = {summary.kept + lesser(count, limit), summary.first > 0 ? summary.first : count};
    }
    tiles.summaries[run] = summary;
  }
};

template <class T>
struct WriteToneLevels : SummariseToneRuns<T> {
  bool starts_at_black;  // whether the darkest value that occurs becomes 0

  PIXMILL_SHARED void operator()(Index run) const {
    using Tiles = ToneTiles<T>;
    const Tiles& tiles = this->tiles;
    const auto own = static_cast<int>(run % Tiles::runs);
    int sum = 0;
    int excess = tiles.area();
    int darkest = 0;
    for (int i = 0; i < Tiles::runs; ++i) {
      const auto [kept, first] = tiles.summaries[run - own + i];
      sum += i < own ? static_cast<int>(kept) : 0;
      excess -= static_cast<int>(kept);
      if (starts_at_black && darkest == 0) darkest = static_cast<int>(first);
    }
    // What was clipped is shared by all bins, and the remainder by evenly spaced ones.
    const int share = excess / Tiles::bins;
    const int remainder = excess % Tiles::bins;
    const int spacing = Tiles::bins / greater(remainder, 1);
    const bool is_flat = darkest == tiles.area();
    const float scale = highest<T> / static_cast<float>(greater(tiles.area() - darkest, 1));
    for (int i = 0; i < Tiles::run_length; ++i) {
      const int bin = own * Tiles::run_length + i;
      sum += static_cast<int>(lesser(tiles.counts[run * Tiles::run_length + i], this->limit));
      const int below = sum - darkest + share * (bin + 1) + lesser(remainder, bin / spacing + 1);
      tiles.levels[run * Tiles::run_length + i] =
          is_flat ? static_cast<T>(bin) : round_to_even<T>(static_cast<float>(below) * scale);
    }
  }
};

template <class T>
struct BlendToneLevels : GatherArea<T> {
  // The two tiles whose centres lie either side of a pixel, and the second's weight.
  struct Between {
    int before, after;
    float weight;

    PIXMILL_SHARED Between(int place, float per_pixel, int tiles) {
      const float position = static_cast<float>(place) * per_pixel - 0.5F;
      const float whole = std::floor(position);
      before = clamped(static_cast<int>(whole), 0, tiles - 1);
      after = lesser(static_cast<int>(whole) + 1, tiles - 1);
      weight = position - whole;
    }

    PIXMILL_SHARED float mix(float first, float second) const {
      return first * (1 - weight) + second * weight;
    }
  };

  ToneTiles<T> tiles;
  float per_column = 1 / static_cast<float>(tiles.tile.width);
  float per_row = 1 / static_cast<float>(tiles.tile.height);

  PIXMILL_SHARED auto column(int x) const {
    return [this, x, across = Between(x, per_column, tiles.grid.width)](int y) {
      const T* levels = tiles.levels + tiles.source.row(y)[x];
      if (tiles.count() == 1) return Gathered<T>{*levels, true};
      const auto along = [&](Index row) {
        const T* own = levels + row * tiles.grid.width * tiles.bins;
        return across.mix(own[across.before * tiles.bins], own[across.after * tiles.bins]);
      };
      const Between down(y, per_row, tiles.grid.height);
      return Gathered<T>{round_to_even<T>(down.mix(along(down.before), along(down.after))), true};
    };
  }
};

template <class T>
class Equalisation {
 public:
  Equalisation(const Roi& roi, const Image<const T>& from, const Image<T>& to,
               Pointer<Npp8u> scratch)
      : Equalisation(roi, from, to, {"", 0}, {"", {1, 1}}, scratch) {
    starts_at_black_ = true;
  }

  Equalisation(const Roi& roi, const Image<const T>& from, const Image<T>& to,
               Value<double> clip_limit, Value<NppiSize> grid, Pointer<Npp8u> scratch)
      : tiles_(roi, from, grid, scratch.data), destination_(to.view(roi.size.width)) {
    if (!(clip_limit.value >= 0)) {
      fail(NPP_BAD_ARGUMENT_ERROR, "%s = %g is not 0 or more", clip_limit.name, clip_limit.value);
    }
    if (clip_limit.value > 0)
      limit_ = greater(truncate<int>(clip_limit.value * tiles_.area() / tiles_.bins), 1);
  }

  static std::size_t scratch_bytes(NppiSize /*roi*/, Value<NppiSize> grid = {"", {1, 1}}) {
    return ToneTiles<T>::scratch_bytes(ToneTiles<T>::checked(grid));
  }

  template <class Run>
  void steps(Run run) const {
    const SummariseToneRuns<T> runs{tiles_, limit_};
    run(Each<ClearToneCounts<T>>(ClearToneCounts<T>{tiles_}));
    run(CountTones<T>{tiles_});
    run(Each<SummariseToneRuns<T>>(runs));
    run(Each<WriteToneLevels<T>>(WriteToneLevels<T>{runs, starts_at_black_}));
    run(Gather<BlendToneLevels<T>>(BlendToneLevels<T>{{destination_, tiles_.size}, tiles_}));
  }

 private:
  ToneTiles<T> tiles_;
  View<T> destination_;
  Npp32u limit_ = highest<Npp32u>;
  bool starts_at_black_ = false;
};

}  // namespace pixmill

// The watershed from markers, with the result of a priority flood but without its queue.
//
// A pixel's level is the lowest height at which water from any marker reaches it. Boruvka's method
// finds all levels: each round, every basin spills over its lowest pass into another, or into the
// sea, which is all the markers. So the basins at least halve. A pixel then has the label of its
// neighbour with the lowest level or, if it lies under a lake, that of the pass that filled the
// lake.
#pragma once

#include "ops/regions/distance/rows.hpp"

namespace pixmill {
namespace regions {

// A pixel's value, then its distance from the markers, then its index. No two are equal.
using Height = Npp64u;

struct Basins {
  static constexpr Height never = ~Height{0};  // also the height of a pixel outside the mask
  static constexpr int most_rounds = 33;

  NppiSize size;
  Npp32u sea = static_cast<Npp32u>(area_of(size));
  int index_bits = std::bit_width(sea);
  Height *heights, *levels,
      *exits;  // An exit is the lowest pass of the basin that this pixel names.
  Npp32u *basins, *outlets;
  Npp32u* has_spilt;  // in each round
  Npp16u* distances;
  SiteColumns columns;
  bool joins_corners = false;

  Basins(ScratchArrays& scratch, NppiSize size)
      : size(size),
        heights(scratch.take<Height>(sea)),
        levels(scratch.take<Height>(sea)),
        exits(scratch.take<Height>(sea)),
        basins(scratch.take<Npp32u>(sea)),
        outlets(scratch.take<Npp32u>(sea + 1)),
        has_spilt(scratch.take<Npp32u>(most_rounds)),
        distances(scratch.take<Npp16u>(sea)),
        columns(scratch, size) {}

  PIXMILL_SHARED Npp32u index(int x, int y) const {
    return static_cast<Npp32u>(y) * size.width + x;
  }
  PIXMILL_SHARED Npp32u pixel_of(Height height) const {
    return static_cast<Npp32u>(height) & ((1U << index_bits) - 1);
  }

  // Calls `visit(index)`.
  template <class Visit>
  PIXMILL_SHARED void around(int x, int y, const Visit& visit) const {
    for_neighbours(x, y, size, joins_corners,
                   [&](int column, int row) { visit(index(column, row)); });
  }
};

struct Markers {
  View<const Npp32u> labels;
  View<const Npp8u> mask;

  PIXMILL_SHARED bool allows(int x, int y) const {
    return mask.data == nullptr || mask.row(y)[x] != 0;
  }
  PIXMILL_SHARED Npp32u at(int x, int y) const { return allows(x, y) ? labels.row(y)[x] : 0; }
};

template <class T>
struct Survey : Basins {
  View<const T> image;
  Markers markers;

  PIXMILL_SHARED void operator()(int x, int y) const {
    const Npp32u own = index(x, y);
    const Npp32u furthest = ~0U >> index_bits;
    const Npp32u tie = lesser<Npp32u>(distances[own], furthest) << index_bits | own;
    heights[own] = levels[own] =
        markers.allows(x, y) ? Height{in_order(image.row(y)[x])} << 32 | tie : never;
    exits[own] = never;
    basins[own] = markers.at(x, y) != 0 ? sea : own;
    outlets[own] = own;
    if (own != 0) return;
    outlets[sea] = sea;
    for (int round = 0; round < most_rounds; ++round) has_spilt[round] = 0;
  }
};

struct Round : Basins {
  int round;

  PIXMILL_SHARED bool is_idle() const { return has_spilt[round] == 0; }
};

struct FindPasses : Round {
  PIXMILL_SHARED bool is_idle() const { return round > 0 && has_spilt[round - 1] == 0; }

  PIXMILL_SHARED void operator()(int x, int y) const {
    const Npp32u basin = basins[index(x, y)];
    if (basin == sea) return;
    Height lowest_beyond = never;
    around(x, y, [&](Npp32u other) {
      if (basins[other] != basin) lowest_beyond = lesser(lowest_beyond, heights[other]);
    });
    if (lowest_beyond == never) return;
    const Height pass = greater(lowest_beyond, heights[index(x, y)]);
    if (pass >= Atomic::peek(exits[basin])) return;
    Atomic::lower(exits[basin], pass);
    if (Atomic::peek(has_spilt[round]) == 0) Atomic::store(has_spilt[round], 1U);
  }
};

struct Spill : Round {
  PIXMILL_SHARED void operator()(int x, int y) const {
    const Npp32u own = index(x, y);
    const Npp32u basin = basins[own];
    const Height pass = basin == sea ? never : exits[basin];
    if (pass == never) return;
    if (pass > levels[own]) levels[own] = pass;
    const Npp32u beyond = basins[pixel_of(pass)];
    if (own == basin && beyond != basin) outlets[basin] = beyond;
    if (own != pixel_of(pass)) return;
    // The pass is the basin's own. Those that spill over it into this one must not get it back.
    around(x, y, [&](Npp32u other) {
      const Npp32u lower = basins[other];
      if (lower != basin && heights[other] < pass && (lower == sea || exits[lower] != pass))
        outlets[basin] = lower;
    });
  }
};

struct MergeBasins : Round {
  PIXMILL_SHARED void operator()(int x, int y) const {
    const Npp32u own = index(x, y);
    const Npp32u basin = basins[own];
    if (basin == sea) return;
    if (basin == own) exits[own] = never;
    basins[own] = passes::follow(outlets, basin);
  }
};

// Points each pixel that is reached to the one that it takes its label from.
struct TraceFlood : Basins {
  Markers markers;

  PIXMILL_SHARED void operator()(int x, int y) const {
    const Npp32u own = index(x, y);
    Height from = heights[own];
    if (basins[own] == sea && markers.at(x, y) == 0) {
      if (levels[own] != from) {
        from = levels[own];
      } else {
        around(x, y, [&](Npp32u other) { from = lesser(from, levels[other]); });
      }
    }
    outlets[own] = from == never ? own : pixel_of(from);
  }
};

struct SpreadLabels : Basins {
  Markers markers;
  View<Npp32u> labels;

  PIXMILL_SHARED void operator()(int x, int y) const {
    const Npp32u start = passes::follow(outlets, index(x, y));
    const auto width = static_cast<Npp32u>(size.width);
    labels.row(y)[x] = markers.at(static_cast<int>(start % width), static_cast<int>(start / width));
  }
};

}  // namespace regions

template <class T>
class MarkerWatershed {
 public:
  static std::size_t scratch_bytes(NppiSize size) {
    return passes::scratch_bytes_of<regions::Basins>(regions::measurable({"oSizeROI", size}));
  }

  MarkerWatershed(const Roi& roi, const Image<const T>& image, const Image<const Npp32u>& markers,
                  const Image<const Npp8u>& mask, const Image<Npp32u>& labels, Value<NppiNorm> norm,
                  Pointer<Npp8u> scratch)
      : size_(regions::measurable(roi)),
        image_(image.view(size_.width)),
        markers_{markers.view(size_.width), regions::view_if_given(mask, size_)},
        labels_(labels.view(size_.width)),
        joins_corners_(regions::joins_corners(norm)),
        scratch_(scratch.data) {}

  template <class Runner>
  void run(const Runner& runner) const {
    using namespace regions;
    ScratchArrays scratch(scratch_);
    Basins basins(scratch, size_);
    basins.joins_corners = joins_corners_;
    measure_distances(runner, Sites<Npp32u>{markers_.labels, 1, highest<Npp32u>},
                      {basins.columns, AnyDepth::of(packed_view(basins.distances, size_))});
    runner.pixels(Survey<T>{basins, image_, markers_});
    for (Round round{basins, 0}; round.round < basins.index_bits; ++round.round) {
      runner.pixels(FindPasses{round});
      runner.pixels(Spill{round});
      runner.pixels(MergeBasins{round});
    }
    runner.pixels(TraceFlood{basins, markers_});
    runner.pixels(SpreadLabels{basins, markers_, labels_});
  }

 private:
  NppiSize size_;
  View<const T> image_;
  regions::Markers markers_;
  View<Npp32u> labels_;
  bool joins_corners_;
  Npp8u* scratch_;
};

}  // namespace pixmill

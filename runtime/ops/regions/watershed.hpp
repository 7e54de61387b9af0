// NPP's watershed. Each pixel drains to its lowest neighbour, and takes the value of the floor
// where that ends. A floor is a component of pixels with no lower neighbour, so a plateau's inside
// is one.
#pragma once

#include "ops/regions/connectivity.hpp"

namespace pixmill {
namespace regions {

struct Drainage {
  NppiSize size;
  Npp32u* downhill;
  Npp16u* values;
  Npp8u* is_floor;

  Drainage(ScratchArrays& scratch, NppiSize size)
      : size(size),
        downhill(scratch.take<Npp32u>(area_of(size))),
        values(scratch.take<Npp16u>(area_of(size))),
        is_floor(scratch.take<Npp8u>(area_of(size))) {}

  PIXMILL_SHARED Npp32u index(int x, int y) const {
    return static_cast<Npp32u>(y) * size.width + x;
  }
};

template <class T>
struct Descend : Drainage {
  View<T> image;
  bool joins_corners;

  PIXMILL_SHARED void operator()(int x, int y) const {
    const Npp32u own = index(x, y);
    Npp32u way = own;
    T least = image.row(y)[x];
    values[own] = least;
    for_neighbours(x, y, size, joins_corners, [&](int column, int row) {
      if (const T value = image.row(row)[column]; value < least) {
        least = value;
        way = index(column, row);
      }
    });
    downhill[own] = way;
    is_floor[own] = way == own ? 1 : 0;
  }
};

struct Drain : Drainage {
  Forest floors;  // It has no parents if no labels are wanted.

  PIXMILL_SHARED void operator()(int x, int y) const {
    const Npp32u own = index(x, y);
    const Npp32u end = passes::follow(downhill, own);
    if (end != own) values[own] = values[end];
    if (floors.parents.data != nullptr) Atomic::store(floors.parent(x, y), floors.root(end));
  }
};

template <class T>
struct DrawSegments : Drainage {
  View<T> image;
  NppiWatershedSegmentBoundaryType boundaries;

  PIXMILL_SHARED T read(int x, int y) const {
    constexpr T white = highest<T>;
    const auto value = static_cast<T>(values[index(x, y)]);
    if (boundaries == NPP_WATERSHED_SEGMENT_BOUNDARIES_NONE) return value;
    if (value == values[index(greater(x - 1, 0), y)] &&
        value == values[index(x, greater(y - 1, 0))])
      return boundaries == NPP_WATERSHED_SEGMENT_BOUNDARIES_ONLY ? white : value;
    const bool is_white =
        boundaries == NPP_WATERSHED_SEGMENT_BOUNDARIES_WHITE ||
        (boundaries == NPP_WATERSHED_SEGMENT_BOUNDARIES_CONTRAST && value <= white / 2);
    return is_white ? white : T{0};
  }

  PIXMILL_SHARED void operator()(int x, int y, T value) const { image.row(y)[x] = value; }
};

}  // namespace regions

template <class T>
class SegmentWatershed {
 public:
  SegmentWatershed(const Roi& roi, const Image<const T>& /*from*/, const Image<T>& image,
                   const Image<Npp32u>& labels, Value<NppiNorm> norm,
                   Value<NppiWatershedSegmentBoundaryType> boundaries, Pointer<Npp8u> scratch)
      : image_(image.view(roi.size.width)),
        floors_{regions::view_if_given(labels, roi.size), regions::countable(roi)},
        joins_corners_(regions::joins_corners(norm)),
        boundaries_(boundaries.value),
        scratch_(scratch.data) {
    if (static_cast<unsigned>(boundaries_) > NPP_WATERSHED_SEGMENT_BOUNDARIES_ONLY)
      fail(NPP_ERROR, "%s = %d is no kind of boundary", boundaries.name,
           static_cast<int>(boundaries_));
  }

  template <class Runner>
  void run(const Runner& runner) const {
    using namespace regions;
    ScratchArrays scratch(scratch_);
    const Drainage drainage(scratch, floors_.size);
    runner.pixels(Descend<T>{drainage, image_, joins_corners_});
    if (floors_.parents.data != nullptr) {
      const auto mask = packed_view<const Npp8u>(drainage.is_floor, drainage.size);
      runner.components(MaskGraph{mask, floors_, joins_corners_});
    }
    runner.pixels(Drain{drainage, floors_});
    runner.pixels(DrawSegments<T>{drainage, image_, boundaries_});
  }

 private:
  View<T> image_;
  regions::Forest floors_;
  bool joins_corners_;
  NppiWatershedSegmentBoundaryType boundaries_;
  Npp8u* scratch_;
};

inline void watershed_scratch_size(const Roi& roi, Pointer<std::size_t> bytes) {
  *bytes.data = passes::scratch_bytes_of<regions::Drainage>(regions::countable(roi));
}

}  // namespace pixmill

// Paints the component that holds a seed, among the pixels that lie in a range.
#pragma once

#include "ops/regions/connectivity.hpp"

namespace pixmill {

// Whether the two limits are values, or distances below and above the seed's value.
inline constexpr bool limits_are_values = false;
inline constexpr bool limits_around_seed = true;

namespace regions {

struct FillArrays {
  NppiConnectedRegion* region;
  Forest::Node* parents;

  FillArrays(ScratchArrays& scratch, NppiSize size)
      : region(scratch.take<NppiConnectedRegion>(1)),
        parents(scratch.take<Forest::Node>(area_of(size))) {}
};

template <class T, int Channels>
struct InRange {
  static constexpr bool is_mask = true;

  View<T> image;
  Forest forest;
  bool joins_corners;
  Pixel<T, Channels> low, high;

  PIXMILL_SHARED Npp32u key(int x, int y) const {
    const T* pixel = image.row(y) + Index{x} * Channels;
    Npp32u fits = 1;
    for (int c = 0; c < Channels; ++c) {
      const T value = pixel[c];
      fits &= value >= low[c] && value <= high[c] ? 1 : 0;
    }
    return fits;
  }
};

// The seed is filled even if it is out of range, and is then all of the region.
struct Filled {
  Forest forest;
  NppiPoint seed;
  NppiConnectedRegion* region;
  NppiSize size = forest.size;

  PIXMILL_SHARED bool holds(int x, int y) const {
    const Forest::Node own = forest.root(x, y);
    return own != Forest::none ? own == forest.root(seed.x, seed.y) : x == seed.x && y == seed.y;
  }

  PIXMILL_SHARED Npp32u key(int x, int y) const { return holds(x, y) ? 0 : passes::no_key; }
  PIXMILL_SHARED static Extent of(int x, int y) { return Extent::of(x, y); }

  PIXMILL_SHARED void flush(Npp32u /*key*/, const Extent& part) const {
    part.add_to(region->nConnectedPixelCount, region->oBoundingBox);
  }
};

template <class T, int Channels>
struct Paint {
  Filled filled;
  View<T> image;
  Pixel<T, Channels> colour{}, rim_colour{};
  bool has_rim = false;
  NppiSize size = filled.size;
  Forest::Node root = Forest::none;

  // A batch of one, so that a thread looks for the seed's root once.
  static int frame_count() { return 1; }
  Paint largest() const { return *this; }

  PIXMILL_SHARED Paint frame(int /*i*/) const {
    Paint paint = *this;
    paint.root = filled.forest.root(filled.seed.x, filled.seed.y);
    return paint;
  }

  PIXMILL_SHARED passes::Flatten::Ancestors read(int x, int y) const {
    return passes::Flatten{filled.forest}.read(x, y);
  }

  PIXMILL_SHARED void operator()(int x, int y, passes::Flatten::Ancestors known) const {
    const bool is_seed = x == filled.seed.x && y == filled.seed.y;
    if (known.parent == Forest::none && !is_seed) return;
    if (known.grandparent != root && filled.forest.root(known.grandparent) != root) return;
    const bool is_rim = has_rim && touches_others(filled.forest, x, y, root);
    for (int c = 0; c < Channels; ++c)
      image.row(y)[Index{x} * Channels + c] = is_rim ? rim_colour[c] : colour[c];
  }

  // In a flat forest.
  PIXMILL_SELDOM static bool touches_others(Forest forest, int x, int y, Forest::Node root) {
    bool found = false;
    for_neighbours(x, y, forest.size, true, [&](int column, int row) {
      found |= root == Forest::none || forest.parent(column, row) != root;
    });
    return found;
  }
};

template <class T, int Channels>
struct NoteSeed {
  const T* seed;
  NppiConnectedRegion* region;

  PIXMILL_SHARED static Index count() { return 1; }

  PIXMILL_SHARED void operator()(Index /*i*/) const {
    *region = {Extent{}.corners(), 0, {}};
    for (int c = 0; c < Channels; ++c) region->aSeedPixelValue[c] = seed[c];
  }
};

}  // namespace regions

template <class T, int Channels>
class FloodFill {
 public:
  // After the seed come any two limits, the new value, any value for the boundary, the norm, the
  // scratch and, with limits, what they mean.
  template <class... Rest>
  FloodFill(const Roi& roi, const Image<const T>& /*from*/, const Image<T>& image,
            Pointer<NppiConnectedRegion> region, Value<NppiPoint> seed, const Rest&... rest)
      : region_on_host_(region.data) {
    const auto [x, y] = seed.value;
    if (x < 0 || y < 0 || x >= roi.size.width || y >= roi.size.height)
      fail(NPP_OUT_OFF_RANGE_ERROR, "%s = {%d, %d} is outside the ROI", seed.name, x, y);
    paint_.image = range_.image = image.view(roi.size.width);
    paint_.size = regions::countable(roi, highest<int> / sizeof(Npp32u));
    paint_.filled.seed = seed.value;
    take(rest...);
  }

  template <class Runner>
  void run(const Runner& runner) const {
    const regions::Filled& filled = paint_.filled;
    runner.components(*this);
    if (paint_.has_rim) runner.pixels(passes::Flatten{filled.forest});
    if (region_on_host_ != nullptr) {
      runner.each(regions::NoteSeed<T, Channels>{seed_pixel(), filled.region});
      runner.tally(filled);
    }
    runner.pixels(paint_);
    if (region_on_host_ != nullptr) runner.copy(region_on_host_, filled.region, 1);
  }

  // A batch of one, since the seed's value too lies in the stream's memory.
  static int frame_count() { return 1; }
  regions::InRange<T, Channels> largest() const { return range_; }

  PIXMILL_SHARED regions::InRange<T, Channels> frame(int /*i*/) const {
    regions::InRange<T, Channels> range = range_;
    for (int c = 0; is_around_seed_ && c < Channels; ++c) {
      const T value = seed_pixel()[c];
      range.low[c] = value - lesser(range_.low[c], value);
      range.high[c] = value + lesser<T>(range_.high[c], highest<T> - value);
    }
    return range;
  }

 private:
  using Values = PerChannel<T>;

  static Pixel<T, Channels> pixel_of(const Values& values) {
    Pixel<T, Channels> pixel{};
    for (int c = 0; c < Channels; ++c) pixel[c] = values[c];
    return pixel;
  }

  void take(const Values& colour, Value<NppiNorm> norm, Pointer<Npp8u> scratch) {
    regions::ScratchArrays arrays(scratch.data);
    const NppiSize size = paint_.size;
    const auto [region, parents] = regions::FillArrays(arrays, size);
    range_.forest = {regions::packed_view(parents, size), size};
    range_.joins_corners = regions::joins_corners(norm);
    paint_.filled = {range_.forest, paint_.filled.seed, region};
    paint_.colour = pixel_of(colour);
  }

  void take(const Values& colour, const Values& rim, Value<NppiNorm> norm, Pointer<Npp8u> scratch) {
    paint_.rim_colour = pixel_of(rim);
    paint_.has_rim = true;
    take(colour, norm, scratch);
  }

  void take(const Values& low, const Values& high, const Values& colour, Value<NppiNorm> norm,
            Pointer<Npp8u> scratch, Value<bool> is_around_seed) {
    take_limits(low, high, is_around_seed.value);
    take(colour, norm, scratch);
  }

  void take(const Values& low, const Values& high, const Values& colour, const Values& rim,
            Value<NppiNorm> norm, Pointer<Npp8u> scratch, Value<bool> is_around_seed) {
    take_limits(low, high, is_around_seed.value);
    take(colour, rim, norm, scratch);
  }

  void take_limits(const Values& low, const Values& high, bool is_around_seed) {
    for (int c = 0; !is_around_seed && c < Channels; ++c) {
      if (low[c] > high[c]) {
        fail(NPP_RANGE_ERROR, "%s = %u is above %s = %u", low.name, unsigned{low[c]}, high.name,
             unsigned{high[c]});
      }
    }
    range_.low = pixel_of(low);
    range_.high = pixel_of(high);
    is_around_seed_ = is_around_seed;
  }

  PIXMILL_SHARED const T* seed_pixel() const {
    return range_.image.row(paint_.filled.seed.y) + Index{paint_.filled.seed.x} * Channels;
  }

  regions::InRange<T, Channels> range_{};
  bool is_around_seed_ = true;
  regions::Paint<T, Channels> paint_{};
  NppiConnectedRegion* region_on_host_;
};

inline void flood_fill_scratch_size(const Roi& roi, Pointer<int> bytes) {
  const NppiSize size = regions::countable(roi);
  regions::answer_bytes(passes::scratch_bytes_of<regions::FillArrays>(size), roi.name, bytes);
}

}  // namespace pixmill

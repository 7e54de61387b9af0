// Measures of each labelled region. All sums are of integers, so their order does not matter.
#pragma once

#include "ops/regions/connectivity.hpp"

namespace pixmill {
namespace regions {

// A tally for each label from 1.
template <class Tally>
struct ByLabel {
  Npp32u labels;
  Tally* tallies;
  View<const Npp32u> image{};
  NppiSize size{};

  ByLabel(ScratchArrays& scratch, Npp32u labels)
      : labels(labels), tallies(scratch.take<Tally>(labels)) {}

  static ByLabel of(const Roi& roi, const Image<const Npp32u>& image, Value<int> count,
                    Pointer<Npp8u> scratch) {
    ScratchArrays arrays(scratch.data);
    ByLabel table(arrays, positive(count));
    table.size = countable(roi);
    table.image = image.view(roi.size.width);
    return table;
  }

  PIXMILL_SHARED Index count() const { return labels; }

  PIXMILL_SHARED Npp32u key(int x, int y) const {
    const Npp32u row = image.row(y)[x] - 1;
    return row < labels ? row : passes::no_key;
  }

  PIXMILL_SHARED void flush(Npp32u row, const Tally& part) const {
    tallies[row].template merge<Atomic>(part);
  }
};

template <class Tally>
struct ClearTallies : ByLabel<Tally> {
  PIXMILL_SHARED void operator()(Index row) const { this->tallies[row] = {}; }
};

struct Shape {
  Extent extent;
  Npp64u sum_x = 0, sum_y = 0;

  template <class Access>
  PIXMILL_SHARED void merge(const Shape& other) {
    extent.merge<Access>(other.extent);
    Access::add(sum_x, other.sum_x);
    Access::add(sum_y, other.sum_y);
  }
};

struct TallyShapes : ByLabel<Shape> {
  PIXMILL_SHARED static Shape of(int x, int y) {
    return {Extent::of(x, y), static_cast<Npp64u>(x), static_cast<Npp64u>(y)};
  }
};

struct WriteShapes : ByLabel<Shape> {
  Npp32u* areas;
  NppiRect* boxes;
  NppiPoint64f* centroids;

  PIXMILL_SHARED void operator()(Index row) const {
    const Shape shape = tallies[row];
    const auto [area, left, top, right, bottom] = shape.extent;
    areas[row] = area;
    boxes[row] = area == 0 ? NppiRect{} : NppiRect{left, top, right - left + 1, bottom - top + 1};
    centroids[row] = area == 0 ? NppiPoint64f{NAN, NAN}
                               : NppiPoint64f{static_cast<double>(shape.sum_x) / area,
                                              static_cast<double>(shape.sum_y) / area};
  }
};

// A sum in fixed point, with 30 bits in each of two words. Floats are first scaled by the region's
// largest, and integers stand in the upper word as they are.
struct Brightness {
  static constexpr double word_scale = 1 << 30;

  Npp32u area = 0;
  Npp32u largest = 0;  // the bits of a float's magnitude
  Npp64u upper = 0, lower = 0;

  template <class Access>
  PIXMILL_SHARED void merge(const Brightness& other) {
    if (other.largest != 0) Access::raise(largest, other.largest);
    if (other.area != 0) Access::add(area, other.area);
    if (other.upper != 0) Access::add(upper, other.upper);
    if (other.lower != 0) Access::add(lower, other.lower);
  }

  PIXMILL_SHARED bool is_finite() const { return largest >> 23 != 0xFF; }

  // The power of two that brings the largest to just under 2^30.
  PIXMILL_SHARED double scale() const {
    return std::bit_cast<double>(Npp64u{1023 + 29 + 127 - (largest >> 23)} << 52);
  }
};

struct TallyLargest : ByLabel<Brightness> {
  View<const float> values;

  PIXMILL_SHARED Brightness of(int x, int y) const {
    return {.largest = std::bit_cast<Npp32u>(values.row(y)[x]) << 1 >> 1};
  }
};

template <class T>
struct TallyBrightness : ByLabel<Brightness> {
  View<const T> values;

  PIXMILL_SHARED Brightness of(int x, int y) const {
    const T value = values.row(y)[x];
    if constexpr (std::integral<T>) {
      return {.area = 1, .upper = value};
    } else {
      const Brightness region{.largest = Atomic::peek(tallies[key(x, y)].largest)};
      const double scaled = region.is_finite() ? value * region.scale() : 0;
      const auto upper = static_cast<int>(scaled);
      const auto lower = static_cast<int>((scaled - upper) * Brightness::word_scale);
      return {1, 0, static_cast<Npp64u>(Npp64s{upper}), static_cast<Npp64u>(Npp64s{lower})};
    }
  }
};

struct WriteMeans : ByLabel<Brightness> {
  bool is_scaled;
  double* means;

  PIXMILL_SHARED void operator()(Index row) const {
    const Brightness region = tallies[row];
    const double sum =
        static_cast<double>(static_cast<Npp64s>(region.upper)) +
        static_cast<double>(static_cast<Npp64s>(region.lower)) / Brightness::word_scale;
    const bool has_mean = region.area != 0 && region.is_finite();
    means[row] = has_mean ? (is_scaled ? sum / region.scale() : sum) / region.area : NAN;
  }
};

}  // namespace regions

class RegionStats {
 public:
  static std::size_t scratch_bytes(NppiSize /*size*/, Value<int> count) {
    return passes::scratch_bytes_of<Table>(regions::positive(count));
  }

  RegionStats(const Roi& roi, const Image<const Npp32u>& labels, Value<int> count,
              Pointer<Npp32u> areas, Pointer<NppiRect> boxes, Pointer<NppiPoint64f> centroids,
              Pointer<Npp8u> scratch)
      : write_{Table::of(roi, labels, count, scratch), areas.data, boxes.data, centroids.data} {}

  template <class Runner>
  void run(const Runner& runner) const {
    const Table& table = write_;
    runner.each(regions::ClearTallies<regions::Shape>{table});
    runner.tally(regions::TallyShapes{table});
    runner.each(write_);
  }

 private:
  using Table = regions::ByLabel<regions::Shape>;

  regions::WriteShapes write_;
};

template <class T>
class RegionMean {
 public:
  static std::size_t scratch_bytes(NppiSize /*size*/, Value<int> count) {
    return passes::scratch_bytes_of<Table>(regions::positive(count));
  }

  RegionMean(const Roi& roi, const Image<const T>& from, const Image<const Npp32u>& labels,
             Value<int> count, Pointer<double> means, Pointer<Npp8u> scratch)
      : values_(from.view(roi.size.width)),
        write_{Table::of(roi, labels, count, scratch), std::floating_point<T>, means.data} {}

  template <class Runner>
  void run(const Runner& runner) const {
    const Table& table = write_;
    runner.each(regions::ClearTallies<regions::Brightness>{table});
    if constexpr (std::floating_point<T>) runner.tally(regions::TallyLargest{table, values_});
    runner.tally(regions::TallyBrightness<T>{table, values_});
    runner.each(write_);
  }

 private:
  using Table = regions::ByLabel<regions::Brightness>;

  View<const T> values_;
  regions::WriteMeans write_;
};

}  // namespace pixmill

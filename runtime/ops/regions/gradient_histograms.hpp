// Histograms of oriented gradients for windows of an image, as NPP lays them out and scales them.
#pragma once

#include "core/bordered.hpp"
#include "core/elementary.hpp"
#include "ops/regions/connectivity.hpp"

namespace pixmill {
namespace regions {

// A block is two cells by two, and one starts at every cell but those of the last row and column.
struct Descriptors {
  int cell, bins;
  NppiSize cells;
  int windows;

  Descriptors(Value<NppiHOGConfig> given, Value<int> count) : windows(count.value) {
    const auto [side, block, bin_count, window] = given.value;
    const auto fits = [block = block](int length) {
      return length >= block && length % block == 0;
    };
    if (side < 2 || side > NPP_HOG_MAX_CELL_SIZE || block != 2 * side || bin_count < 2 ||
        bin_count > NPP_HOG_MAX_BINS_PER_CELL || !fits(window.width) || !fits(window.height)) {
      fail(NPP_NOT_SUPPORTED_MODE_ERROR,
           "%s = {%d, %d, %d, {%d, %d}} needs a cell and bins from 2 to 16, a block of twice the "
           "cell, and a window of whole blocks",
           given.name, side, block, bin_count, window.width, window.height);
    }
    if (windows < 0) fail(NPP_SIZE_ERROR, "%s = %d is negative", count.name, windows);
    cell = side;
    bins = bin_count;
    cells = {window.width / side, window.height / side};
    if (4.0 * cell * bins * static_cast<double>(area_of(cells)) * greater(windows, 1) >
        highest<int>) {
      fail(NPP_SIZE_ERROR, "%s = %d windows of %s need more bytes than an int can hold", count.name,
           windows, given.name);
    }
  }

  PIXMILL_SHARED int cell_count() const { return cells.width * cells.height; }
  PIXMILL_SHARED int floats_in_window() const {
    return 4 * (cells.width - 1) * (cells.height - 1) * bins;
  }

  void require_inside(const Roi& roi, Pointer<const NppiPoint> corners) const {
    for (int i = 0; i < windows; ++i) {
      const auto [x, y] = corners.data[i];
      if (x < 0 || y < 0 || x > roi.size.width - cells.width * cell ||
          y > roi.size.height - cells.height * cell) {
        fail(NPP_OUT_OFF_RANGE_ERROR, "%s[%d] = {%d, %d} puts a window outside %s", corners.name, i,
             x, y, roi.name);
      }
    }
  }
};

// A histogram for each row of each cell, of as many windows as go in one launch.
struct CellRows : Descriptors {
  static constexpr int most_windows = NPP_HOG_MAX_DESCRIPTOR_LOCATIONS_PER_CALL;

  float* histograms;

  CellRows(ScratchArrays& scratch, const Descriptors& all)
      : Descriptors(all),
        histograms(scratch.take<float>(Index{lesser(windows, most_windows)} * cell_count() * cell *
                                       bins)) {}

  // Cells are numbered through the windows.
  PIXMILL_SHARED float* histogram(int cell_index, int row = 0) const {
    return histograms + (cell_index * cell + row) * bins;
  }
};

template <class T>
struct BinGradients : CellRows {
  Bordered<T> image;
  NppiPoint corners[most_windows];

  PIXMILL_SHARED Index count() const { return windows * cell_count() * cell; }

  PIXMILL_SHARED void operator()(Index i) const {
    const int row = static_cast<int>(i) % cell;
    const int index = static_cast<int>(i) / cell;
    const NppiPoint corner = corners[index / cell_count()];
    const int left = corner.x + index % cells.width * cell;
    const int y = corner.y + index % cell_count() / cells.width * cell + row;
    // As in NPP, what lies past the last bin does not wrap around to the first.
    float sums[NPP_HOG_MAX_BINS_PER_CELL + 2]{};
    const T* rows[] = {row_at(y - 1), row_at(y), row_at(y + 1)};
    PIXMILL_ROLLED
    for (int x = left; x < left + cell; ++x) {
      const auto [across, down] = steepest(rows, x);
      const float size = std::sqrt(across * across + down * down);
      const float angle = elementary::atan2(std::fabs(down), down < 0 ? -across : across);
      const float place = angle / std::numbers::pi_v<float> * static_cast<float>(bins);
      const int bin = clamped(truncate<int>(place), 0, bins);
      const float share = place - static_cast<float>(bin);
      sums[bin] += size * (1 - share);
      sums[bin + 1] += size * share;
    }
    for (int bin = 0; bin < bins; ++bin) histogram(index, row)[bin] = sums[bin];
  }

  // Null where the constant border is seen.
  PIXMILL_SHARED const T* row_at(int y) const {
    const int row = image.border.row(y);
    return row == Border::nowhere ? nullptr : image.view.row(row);
  }

  // The first channel's, of those with the longest gradient.
  PIXMILL_SHARED NppiPoint32f steepest(const T* const (&rows)[3], int x) const {
    const int left = image.border.column(x - 1);
    const int middle = image.border.column(x);
    const int right = image.border.column(x + 1);
    NppiPoint32f best{};
    PIXMILL_ROLLED
    for (int c = 0; c < image.channels; ++c) {
      const auto at = [&](const T* row, int column) {
        const bool is_seen = row != nullptr && column != Border::nowhere;
        return is_seen ? static_cast<float>(row[Index{column} * image.channels + c]) : 0;
      };
      const NppiPoint32f next{at(rows[1], right) - at(rows[1], left),
                              at(rows[2], middle) - at(rows[0], middle)};
      if (c == 0 || next.x * next.x + next.y * next.y > best.x * best.x + best.y * best.y)
        best = next;
    }
    return best;
  }
};

// Into each cell's first row.
struct AddCellRows : CellRows {
  PIXMILL_SHARED Index count() const { return windows * cell_count() * bins; }

  PIXMILL_SHARED void operator()(Index i) const {
    float* first = histogram(static_cast<int>(i) / bins) + static_cast<int>(i) % bins;
    float sum = 0;
    for (int row = 0; row < cell; ++row) sum += first[row * bins];
    *first = sum;
  }
};

// A descriptor is a picture of the blocks side by side, and an item is one cell of it.
struct ScaleBlocks : CellRows {
  float* descriptors;

  PIXMILL_SHARED Index count() const { return windows * (floats_in_window() / bins); }

  PIXMILL_SHARED void operator()(Index i) const {
    const int across = 2 * (cells.width - 1);
    const int in_window = floats_in_window() / bins;
    const int x = static_cast<int>(i) % across;
    const int y = static_cast<int>(i) % in_window / across;
    const int first = static_cast<int>(i) / in_window * cell_count() + y / 2 * cells.width + x / 2;
    const auto of_block = [&](int part) {
      return histogram(first + part / 2 * cells.width + part % 2);
    };
    float least = INFINITY;
    float most = 0;
    for (int bin = 0; bin < bins; ++bin) {
      for (int part = 0; part < 4; ++part) {
        least = lesser(least, of_block(part)[bin]);
        most = greater(most, of_block(part)[bin]);
      }
    }
    const float spread = std::sqrt((most - least) * (most + least));
    const float* own = of_block(y % 2 * 2 + x % 2);
    for (int bin = 0; bin < bins; ++bin)
      descriptors[i * bins + bin] = spread > 0 ? (own[bin] - least) / spread : 0;
  }
};

}  // namespace regions

template <class T>
class GradientHistograms {
 public:
  GradientHistograms(const Roi& roi, const BorderedImage<T>& from, Pointer<const NppiPoint> corners,
                     Value<int> count, Pointer<float> descriptors, Value<NppiHOGConfig> config,
                     Pointer<Npp8u> scratch)
      : image_(from.bordered(roi)),
        all_(config, count),
        corners_(corners.data),
        descriptors_(descriptors.data),
        scratch_(scratch.data) {
    all_.require_inside(roi, corners);
  }

  // The corners travel as a kernel's arguments, so the caller's array is free when the call
  // returns.
  template <class Runner>
  void run(const Runner& runner) const {
    using namespace regions;
    ScratchArrays scratch(scratch_);
    CellRows rows(scratch, all_);
    for (int first = 0; first < all_.windows; first += CellRows::most_windows) {
      rows.windows = lesser(all_.windows - first, CellRows::most_windows);
      BinGradients<T> binning{rows, image_, {}};
      for (int i = 0; i < rows.windows; ++i) binning.corners[i] = corners_[first + i];
      runner.each(binning);
      runner.each(AddCellRows{rows});
      runner.each(ScaleBlocks{rows, descriptors_ + Index{first} * rows.floats_in_window()});
    }
  }

 private:
  Bordered<T> image_;
  regions::Descriptors all_;
  const NppiPoint* corners_;
  float* descriptors_;
  Npp8u* scratch_;
};

inline void gradient_histograms_scratch_size(Value<NppiHOGConfig> config,
                                             Pointer<const NppiPoint> corners, Value<int> count,
                                             const Roi& roi, Pointer<int> bytes) {
  const regions::Descriptors all(config, count);
  all.require_inside(roi, corners);
  regions::answer_bytes(passes::scratch_bytes_of<regions::CellRows>(all), config.name, bytes);
}

inline void descriptors_size(Value<NppiHOGConfig> config, Value<int> count, Pointer<int> bytes) {
  const regions::Descriptors all(config, count);
  regions::answer_bytes(Index{sizeof(float)} * all.windows * all.floats_in_window(), count.name,
                        bytes);
}

}  // namespace pixmill

// The first half of a distance transform: the nearest site in each pixel's own column.
#pragma once

#include "ops/regions/connectivity.hpp"

namespace pixmill::regions {

// Coordinates are 16-bit.
inline NppiSize measurable(const Roi& roi) {
  if (greater(roi.size.width, roi.size.height) > NPP_MAX_16S) {
    fail(NPP_SIZE_ERROR, "%s = {%d, %d} has a side above %d", roi.name, roi.size.width,
         roi.size.height, NPP_MAX_16S);
  }
  return roi.size;
}

struct SiteColumns {
  // A bit for each row of part of a column, and the rows of the nearest sites beyond its ends.
  struct alignas(8) Band {
    Npp32u sites;
    Npp16s above, below;
  };
  static constexpr int band_rows = 32;
  static constexpr int nowhere = -1;
  // The gap in a column without a site: longer than any diagonal, and its square leaves 30 bits
  // spare.
  static constexpr int endless = 46341;
  // The GPU keeps two numbers a pixel of a row in shared memory, or in scratch if it is wider.
  static constexpr int widest_in_shared = 12288;

  NppiSize size;
  int bands;
  Band* table;
  Npp16u* wide_rows;

  SiteColumns(ScratchArrays& scratch, NppiSize size)
      : size(size),
        bands(divide_up(size.height, band_rows)),
        table(scratch.take<Band>(Index{bands} * size.width)),
        wide_rows(scratch.take<Npp16u>(size.width > widest_in_shared ? 2 * area_of(size) : 0)) {}

  PIXMILL_SHARED Band& band(int x, int index) const { return table[index * size.width + x]; }

  // Of two that are as near, the lower.
  PIXMILL_SHARED int nearest_row(int x, int y) const {
    const Band own = band(x, y / band_rows);
    const Npp32u upward = own.sites << (band_rows - 1 - y % band_rows);
    const Npp32u downward = own.sites >> y % band_rows;
    const int above = upward != 0 ? y - (band_rows - 1 - highest_bit(upward)) : own.above;
    const int below = downward != 0 ? y + lowest_bit(downward) : own.below;
    return above == nowhere || (below != nowhere && below - y <= y - above) ? below : above;
  }

  PIXMILL_SHARED int gap(int x, int y) const {
    const int row = nearest_row(x, y);
    return row == nowhere ? endless : greater(row - y, y - row);
  }
};

template <class T>
struct Sites {
  View<const T> image;
  T low, high;
  bool is_inverted = false;
};

template <class T>
struct FindSites : SiteColumns {
  Sites<T> sites;

  PIXMILL_SHARED Index count() const { return Index{bands} * size.width; }

  PIXMILL_SHARED void operator()(Index i) const {
    const int x = static_cast<int>(i) % size.width;
    const int top = static_cast<int>(i) / size.width * band_rows;
    const int last = lesser(band_rows, size.height - top) - 1;
    Npp32u bits = 0;
    PIXMILL_UNROLLED
    for (int row = 0; row < band_rows; ++row) {
      const T value = sites.image.row(top + lesser(row, last))[x];
      if (value >= sites.low && value <= sites.high) bits |= 1U << row;
    }
    table[i].sites = (sites.is_inverted ? ~bits : bits) & ((2U << last) - 1);
  }
};

// An item goes down a column or up it, and tells each band the last site that it passed.
struct LinkBands : SiteColumns {
  PIXMILL_SHARED Index count() const { return 2 * size.width; }

  PIXMILL_SHARED void operator()(Index i) const {
    constexpr int in_flight = 16;
    const bool goes_up = i >= size.width;
    const int x = static_cast<int>(goes_up ? i - size.width : i);
    const auto nth = [&](int n) { return goes_up ? bands - 1 - n : n; };
    int last = nowhere;
    for (int first = 0; first < bands; first += in_flight) {
      Npp32u sites[in_flight];
      PIXMILL_UNROLLED
      for (int n = 0; n < in_flight; ++n)
        sites[n] = band(x, nth(lesser(first + n, bands - 1))).sites;
      PIXMILL_UNROLLED
      for (int n = 0; n < in_flight; ++n) {
        if (first + n >= bands) break;
        const int index = nth(first + n);
        (goes_up ? band(x, index).below : band(x, index).above) = static_cast<Npp16s>(last);
        if (sites[n] != 0)
          last = index * band_rows + (goes_up ? lowest_bit(sites[n]) : highest_bit(sites[n]));
      }
    }
  }
};

}  // namespace pixmill::regions

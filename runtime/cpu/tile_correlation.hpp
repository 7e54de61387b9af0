// Correlates a tile with a pattern of the same size, cyclically, through their spectra. The pattern
// is real, so the tile's real and imaginary parts are two images that do not mix.
#pragma once

#include <algorithm>
#include <memory>

#include "cpu/fourier.hpp"

namespace pixmill::cpu {

// Rows come and go four at a time, one in each lane. In between, the lanes hold four columns.
class TileCorrelation {
 public:
  static constexpr int lanes = ComplexLanes::count;

  // Each side is a power of two, from 4 on.
  explicit TileCorrelation(NppiSize size)
      : size_(size),
        across_(size.width),
        down_(size.height),
        rows_(new ComplexLanes[size.width]),
        strips_(new ComplexLanes[size.width / lanes * pitch()]) {}

  // `fill(y, rows)` gives the rows from `y` on. Those past `height` are zero.
  template <class Fill>
  void take_rows(int height, Fill fill) {
    for (int y = 0; y < size_.height; y += lanes) {
      if (y < height) {
        fill(y, rows_.get());
        across_.forward(rows_.get());
      } else {
        std::fill_n(rows_.get(), size_.width, ComplexLanes{});
      }
      for (int x = 0; x < size_.width; x += lanes) ComplexLanes::transpose(&rows_[x], strip(x) + y);
    }
  }

  // After take_rows(), for the object that holds the pattern.
  void become_pattern() {
    const double scale = 1.0 / size_.width / size_.height;
    for (int x = 0; x < size_.width; x += lanes) {
      ComplexLanes* columns = strip(x);
      down_.forward(columns);
      for (int y = 0; y < size_.height; ++y)
        columns[y].real *= scale, columns[y].imaginary *= scale;
    }
  }

  // After take_rows(), for a tile.
  void correlate_with(const TileCorrelation& pattern) {
    for (int x = 0; x < size_.width; x += lanes) {
      ComplexLanes* columns = strip(x);
      const ComplexLanes* factors = pattern.strip(x);
      down_.forward(columns);
      for (int y = 0; y < size_.height; ++y) columns[y] = columns[y].times_conjugate(factors[y]);
      down_.backward(columns);
    }
  }

  // Of the correlation, from `y` on. They last until the next call.
  const ComplexLanes* rows_from(int y) {
    for (int x = 0; x < size_.width; x += lanes) ComplexLanes::transpose(strip(x) + y, &rows_[x]);
    across_.backward(rows_.get());
    return rows_.get();
  }

 private:
  // No power of two, or a row would fall into one set of the cache.
  Index pitch() const { return size_.height + lanes; }
  ComplexLanes* strip(int x) const { return strips_.get() + x / lanes * pitch(); }

  NppiSize size_;
  Fourier across_, down_;
  std::unique_ptr<ComplexLanes[]> rows_, strips_;
};

}  // namespace pixmill::cpu

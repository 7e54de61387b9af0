// Windows slide down bands of the image, narrow enough for the rows under them to stay in cache.
#pragma once

#include <algorithm>
#include <vector>

#include "cpu/bordered_rows.hpp"
#include "cpu/runs.hpp"

namespace pixmill::cpu {

struct Band {
  int left, width, top, bottom;

  Band moved(NppiPoint by) const { return {left + by.x, width, top + by.y, bottom + by.y}; }
};

// Calls `body(band)` on bands that cover `size`. `cost` is roughly a whole row's operations.
template <class Body>
void for_bands(NppiSize size, NppiSize window, Index cost, const Body& body) {
  // Neighbouring bands both read the columns between them, so a wide window needs wide bands.
  const Index usual = clamped(4096 * 16 / window.height, 16, 4096);
  const Index most = greater(usual, Index{4} * window.width);
  for_ranges(size.height, cost, [&](int top, int bottom) {
    for (int left = 0, width = 0; left < size.width; left += width) {
      width = static_cast<int>(lesser<Index>(most, size.width - left));
      body(Band{left, width, top, bottom});
    }
  });
}

// The rows under a band's windows, each converted to T once. A window's top left is at its pixel.
template <class Source, class T>
class RowWindow {
 public:
  using Convert = void (*)(const Source* from, int count, T* to);

  // It stands just above the band's first row.
  [[gnu::noinline]] RowWindow(const Bordered<Source>& source, Band band, NppiSize window,
                              Convert convert = widen_run<Source, T>)
      : source_(source, band.left, band.width + window.width - 1),
        convert_(convert),
        next_(band.top),
        rows_(window.height, Run<T>((band.width + window.width - 1) * source.channels)) {
    for (int i = 1; i < window.height; ++i) move_down();
  }

  [[gnu::noinline]] void move_down() {
    convert_(source_[next_++], elements(), rows_[top_].data());
    top_ = top_ + 1 == rows_.size() ? 0 : top_ + 1;
  }

  int elements() const { return static_cast<int>(rows_[0].size()); }

  // From each of these places in the window, whose x counts elements. Valid until the next call.
  [[gnu::noinline]] const Runs<T>& runs_at(const std::vector<NppiPoint>& taps) {
    runs_.resize(taps.size());
    std::ranges::transform(taps, runs_.begin(), [this](NppiPoint tap) {
      const std::size_t row = top_ + tap.y;
      return rows_[row < rows_.size() ? row : row - rows_.size()].data() + tap.x;
    });
    return runs_;
  }

 private:
  BorderedRows<Source> source_;
  Convert convert_;
  int next_;
  std::vector<Run<T>> rows_;  // a ring
  std::size_t top_ = 0;
  Runs<T> runs_;
};

}  // namespace pixmill::cpu

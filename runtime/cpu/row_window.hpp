// Windows slide down bands of the image, narrow enough for the rows under them to stay in cache.
#pragma once

#include <algorithm>
#include <vector>

#include "cpu/bordered_rows.hpp"
#include "cpu/parallel.hpp"
#include "cpu/prefetch.hpp"
#include "cpu/runs.hpp"

namespace pixmill::cpu {

struct Band {
  int left, width, top, bottom;

  Band moved(NppiPoint by) const { return {left + by.x, width, top + by.y, bottom + by.y}; }

  template <class T>
  std::span<T> run_in(View<T> image, Layout layout, int y) const {
    return {image.row(y) + Index{left} * layout.channels,
            static_cast<std::size_t>(width * layout.channels)};
  }

  // What is written soon after row `y`.
  template <class T>
  void prefetch(View<T> destination, Layout layout, int y) const {
    if (bottom - y > rows_ahead)
      prefetch_soon(run_in(destination, layout, y + rows_ahead).data(), width * layout.channels);
  }

  // Writes `result(x)` for each of its elements in row `y`.
  template <class T, class Compute>
  void write(View<T> destination, Layout layout, int y, Compute result) const {
    write_run(run_in(destination, layout, y).data(), width * layout.channels, layout, result);
    prefetch(destination, layout, y);
  }
};

// Of a column of this many rows of T.
template <class T>
Index column_bytes(Layout layout, int rows) {
  return Index{sizeof(T)} * layout.channels * rows;
}

// Calls `body(band)` on bands that cover `size`. `column_bytes` is the memory that the body works
// in for each column of its band, and `cost` roughly a whole row's operations.
void for_bands(NppiSize size, NppiSize window, Index column_bytes, Index cost,
               const std::function<void(Band)>& body);

// The rows under a band's windows, each converted to T once. A window's top left is at its pixel.
template <class Source, class T>
class RowWindow {
 public:
  using Convert = void (*)(const Source* from, int count, T* to);

  // It stands just above the band's first row. Without `convert`, elements keep their values.
  // `spare` elements past each row may be read too.
  [[gnu::noinline]] RowWindow(const Bordered<Source>& source, Band band, NppiSize window,
                              Convert convert = nullptr, int spare = 0)
      : source_(source, band.left, band.width + window.width - 1),
        convert_(convert != nullptr ? convert : widen_run<Source, T>),
        needs_copies_(convert != nullptr || spare > 0),
        next_(band.top),
        elements_((band.width + window.width - 1) * source.channels),
        pitch_(round_up<Index>(elements_ + spare, vector_bytes / sizeof(T))),
        copies_(pitch_ * window.height),
        rows_(window.height) {
    for (int i = 1; i < window.height; ++i) rows_[i] = fetch(next_++);
  }

  [[gnu::noinline]] void move_down() {
    source_.prefetch(next_ + rows_ahead);
    std::shift_left(rows_.begin(), rows_.end(), 1);
    rows_.back() = fetch(next_++);
  }

  int elements() const { return elements_; }

  // From the top of the window.
  const Runs<T>& rows() const { return rows_; }

  // From each of these places in the window, whose x counts elements.
  [[gnu::noinline]] void find_runs(const std::vector<NppiPoint>& taps, Runs<T>& runs) const {
    std::ranges::transform(taps, runs.begin(),
                           [this](NppiPoint tap) { return rows_[tap.y] + tap.x; });
  }

 private:
  const T* fetch(int y) {
    if constexpr (std::same_as<Source, T>) {
      if (const T* run = needs_copies_ ? nullptr : source_.in_image(y)) return run;
    }
    T* const copy = &copies_[oldest_ * pitch_];
    oldest_ = oldest_ + 1 == rows_.size() ? 0 : oldest_ + 1;
    source_.convert_into(copy, y, convert_);
    return copy;
  }

  BorderedRows<Source> source_;
  Convert convert_;
  bool needs_copies_;
  int next_, elements_;
  Index pitch_;
  Run<T> copies_;  // a ring
  std::size_t oldest_ = 0;
  Runs<T> rows_;
};

}  // namespace pixmill::cpu

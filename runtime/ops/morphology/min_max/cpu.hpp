#pragma once

#include <map>
#include <vector>

#include "cpu/row_window.hpp"
#include "ops/morphology/min_max/job.hpp"

namespace pixmill {
namespace cpu {

template <class T, class Mask, class Pick>
class ExtremumRows {
 public:
  ExtremumRows(const ExtremumPass<T, Mask>& pass, Band band)
      : pass_(pass),
        band_(band),
        rows_(pass.source, band.moved(pass.aperture.corner), pass.aperture.size),
        best_(pass.mask == nullptr ? rows_.elements() : elements()),
        before_(best_.size()) {
    const auto [width, height] = pass.aperture.size;
    for (int i = 0; i < height; ++i) {
      for (int j = 0; j < (pass.mask == nullptr ? 1 : width); ++j) {
        const Mask tap = pass.mask == nullptr ? 1 : pass.mask[Index{i} * width + j];
        if (is_flat && tap == 0) continue;
        taps_.push_back({j * pass.layout.channels, i});
        heights_.push_back(tap);
      }
    }
    if constexpr (is_flat) {
      if (pass.mask != nullptr) share_columns();
    }
    runs_.resize(taps_.size());
  }

  void compute() {
    const int left = band_.left * pass_.layout.channels;
    for (int y = band_.top; y < band_.bottom; ++y) {
      rows_.move_down();
      for (Column& column : columns_) {
        rows_.find_runs(column.taps, column.runs);
        fold(column.best, column.runs);
      }
      if (columns_.empty()) rows_.find_runs(taps_, runs_);
      fold(best_, columns_.empty() ? runs_ : across_);
      if (pass_.mask == nullptr) spread_across();
      if (pass_.ending != Ending::as_is) subtract(pass_.other.row(y) + left);
      band_.write(pass_.destination, pass_.layout, y, CopyOf<T>{best_.data()});
    }
  }

 private:
  struct Column {
    std::vector<NppiPoint> taps;
    Runs<T> runs;
    Run<T> best;
  };

  static constexpr bool is_flat = ExtremumPass<T, Mask>::is_flat;

  int elements() const { return band_.width * pass_.layout.channels; }

  // A disc has few kinds of column. The best of each kind, down all the band's, serves them all.
  [[gnu::noinline]] void share_columns() {
    std::map<int, std::vector<int>> rows_at;
    for (const NppiPoint tap : taps_) rows_at[tap.x].push_back(tap.y);
    std::map<std::vector<int>, std::vector<int>> places_of;
    for (const auto& [x, rows] : rows_at) places_of[rows].push_back(x);
    std::size_t runs = rows_at.size();
    for (const auto& [rows, places] : places_of) runs += rows.size() + 2;
    if (runs >= taps_.size()) return;
    for (const auto& [rows, places] : places_of) {
      Column& column =
          columns_.emplace_back(Column{{}, Runs<T>(rows.size()), Run<T>(rows_.elements())});
      for (const int y : rows) column.taps.push_back({0, y});
      for (const int x : places) across_.push_back(column.best.data() + x);
    }
  }

  [[gnu::noinline]] void fold(Run<T>& best, const Runs<T>& runs) const {
    fold_runs(best, runs, Pick::start,
              [heights = heights_.data()](T best, T value, [[maybe_unused]] int tap) {
                if constexpr (is_flat) {
                  return Pick::of(best, value);
                } else if constexpr (std::integral<T>) {
                  return Pick::of(best, saturate<T>(value + byte_height(heights[tap])));
                } else {
                  return Pick::of(best, finite<T>(value + heights[tap]));
                }
              });
  }

  // Each step doubles the run of pixels that an element is the best of.
  void spread_across() {
    for (int span = 1; span < pass_.aperture.size.width;) {
      const int more = lesser(span, pass_.aperture.size.width - span);
      const int offset = more * pass_.layout.channels;
      std::swap(before_, best_);
      write_run(best_.data(), before_.size() - offset, whole_elements,
                [before = before_.data(), offset](int x) {
                  return Pick::of(before[x], before[x + offset]);
                });
      span += more;
    }
  }

  void subtract(const T* other) {
    const T* from = pass_.ending == Ending::other_less ? other : best_.data();
    const T* taken = pass_.ending == Ending::other_less ? best_.data() : other;
    std::transform(from, from + elements(), taken, best_.data(),
                   [](T a, T b) { return saturated_difference(a, b); });
  }

  const ExtremumPass<T, Mask>& pass_;
  Band band_;
  RowWindow<T, T> rows_;
  Run<T> best_, before_;
  std::vector<NppiPoint> taps_;
  Runs<T> runs_;
  std::vector<Mask> heights_;
  std::vector<Column> columns_;
  Runs<T> across_;  // in those
};

}  // namespace cpu

template <class Op>
void run_on_cpu(const MinMaxJob<Op>& job) {
  job.op.passes([]<class T, class Mask>(const ExtremumPass<T, Mask>& pass) {
    const Index taps =
        Index{pass.aperture.size.height} * (pass.mask != nullptr ? pass.aperture.size.width : 1);
    pass.with_choice([&]<class Pick>(Pick) {
      cpu::for_bands(pass.size, pass.aperture.size,
                     cpu::column_bytes<T>(pass.layout, pass.aperture.size.height + 2),
                     pass.row_elements() * taps, [&](cpu::Band band) {
                       cpu::ExtremumRows<T, Mask, Pick>(pass, band).compute();
                     });
    });
  });
}

}  // namespace pixmill

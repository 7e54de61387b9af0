#pragma once

#include <vector>

#include "cpu/bordered_rows.hpp"
#include "cpu/parallel.hpp"
#include "jobs/extrema.hpp"

namespace pixmill {
namespace cpu {

template <class T, class Mask, class Pick>
class ExtremumRows {
 public:
  explicit ExtremumRows(const ExtremumPass<T, Mask>& pass)
      : pass_(pass),
        source_(pass.source, -pass.anchor.x, pass.footprint_width()),
        best_(pass.footprint_width() * pass.layout.channels) {}

  void compute(int y) {
    std::ranges::fill(best_, Pick::start);
    const auto [width, height] = pass_.window;
    for (int i = 0; i < height; ++i) {
      const T* row = source_[y + i - pass_.anchor.y];
      if (pass_.mask == nullptr) {
        fold(row, best_.size());
      } else {
        for (int j = 0; j < width; ++j)
          fold_tap(row + j * pass_.layout.channels, pass_.mask[i * width + j]);
      }
    }
    if (pass_.mask == nullptr) spread_across();
    if (pass_.ending != Ending::as_is) subtract(pass_.other.row(y));
    write_run(pass_.destination.row(y), pass_.row_elements(), pass_.layout,
              [&](int x) { return best_[x]; });
  }

 private:
  void fold(const T* values, std::size_t count) {
    T* best = best_.data();
    for (std::size_t x = 0; x < count; ++x) best[x] = Pick::of(best[x], values[x]);
  }

  void fold_tap(const T* values, Mask tap) {
    const int count = pass_.row_elements();
    T* best = best_.data();
    if constexpr (ExtremumPass<T, Mask>::is_flat) {
      if (tap != 0) fold(values, count);
    } else if constexpr (std::integral<T>) {
      for (int x = 0; x < count; ++x)
        best[x] = Pick::of(best[x], saturate<T>(values[x] + byte_height(tap)));
    } else {
      for (int x = 0; x < count; ++x) best[x] = Pick::of(best[x], finite<T>(values[x] + tap));
    }
  }

  // Each step doubles the run of pixels that an element is the best of.
  void spread_across() {
    for (int span = 1; span < pass_.window.width;) {
      const int more = lesser(span, pass_.window.width - span);
      const std::size_t offset = more * pass_.layout.channels;
      before_ = best_;
      fold(before_.data() + offset, before_.size() - offset);
      span += more;
    }
  }

  void subtract(const T* other) {
    const T* from = pass_.ending == Ending::other_less ? other : best_.data();
    const T* taken = pass_.ending == Ending::other_less ? best_.data() : other;
    std::transform(from, from + pass_.row_elements(), taken, best_.data(),
                   [](T a, T b) { return saturated_difference(a, b); });
  }

  const ExtremumPass<T, Mask>& pass_;
  BorderedRows<T> source_;
  std::vector<T> best_, before_;
};

}  // namespace cpu

template <class Op>
void run_on_cpu(const Extrema<Op>& job) {
  job.op.passes([]<class T, class Mask>(const ExtremumPass<T, Mask>& pass) {
    const Index taps = Index{pass.window.height} * (pass.mask != nullptr ? pass.window.width : 1);
    pass.with_choice([&]<class Pick>(Pick) {
      cpu::for_ranges(pass.size.height, pass.row_elements() * taps, [&](int begin, int end) {
        cpu::ExtremumRows<T, Mask, Pick> rows(pass);
        for (int y = begin; y < end; ++y) rows.compute(y);
      });
    });
  });
}

}  // namespace pixmill

// Runs of a bordered source's rows as plain arrays.
#pragma once

#include <algorithm>
#include <vector>

#include "core/bordered.hpp"
#include "cpu/runs.hpp"

namespace pixmill::cpu {

template <class T>
class BorderedRows {
 public:
  // Of `count` pixels from column `first`.
  BorderedRows(const Bordered<T>& source, int first, int count)
      : source_(source), first_(first), count_(count) {}

  // Valid until the next call. Only a run that leaves the image is copied.
  [[gnu::noinline]] const T* operator[](int y) {
    const Index channels = source_.channels;
    const int row = source_.border.row(y);
    if (row != Border::nowhere && source_.border.columns.holds(first_, count_)) {
      return source_.view.row(row) + first_ * channels;
    }
    copy_.assign(count_ * channels, T{});
    for (int i = 0; i < count_ && row != Border::nowhere;) {
      const int column = source_.border.column(first_ + i);
      const bool is_inside = column == first_ + i;
      const int run = is_inside ? lesser(count_ - i, source_.border.columns.end - column) : 1;
      if (column != Border::nowhere) {
        std::copy_n(source_.view.row(row) + column * channels, run * channels,
                    &copy_[i * channels]);
      }
      i += run;
    }
    return copy_.data();
  }

 private:
  const Bordered<T>& source_;
  int first_, count_;
  std::vector<T> copy_;
};

}  // namespace pixmill::cpu

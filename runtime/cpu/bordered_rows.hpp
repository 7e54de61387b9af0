// Runs of a bordered source's rows as plain arrays.
#pragma once

#include <algorithm>

#include "core/bordered.hpp"
#include "cpu/prefetch.hpp"
#include "cpu/runs.hpp"

namespace pixmill::cpu {

template <class T>
class BorderedRows {
 public:
  // Of `count` pixels from column `first`.
  BorderedRows(const Bordered<T>& source, int first, int count)
      : source_(source), first_(first), count_(count), copy_(Index{count} * source.channels) {}

  // The run where it lies in the image, or null if some of it lies outside.
  [[gnu::noinline]] const T* in_image(int y) const {
    const int row = source_.border.row(y);
    if (row == Border::nowhere || !source_.border.columns.holds(first_, count_)) return nullptr;
    return source_.view.row(row) + Index{first_} * source_.channels;
  }

  // Valid until the next call. Only a run that leaves the image is copied.
  [[gnu::noinline]] const T* operator[](int y) {
    if (const T* run = in_image(y)) return run;
    return copy(source_.border.row(y), 0, count_);
  }

  // Gives the run to `convert(from, count, to)` in pieces, so that what lies in the image is not
  // copied first.
  template <class To>
  [[gnu::noinline]] void convert_into(To* to, int y, void (*convert)(const T*, int, To*)) {
    const Index channels = source_.channels;
    const int row = source_.border.row(y);
    const auto place = [&](int column) {
      return row == Border::nowhere ? 0 : clamped<Index>(Index{column} - first_, 0, count_);
    };
    const Index begin = place(source_.border.columns.begin);
    const Index end = place(source_.border.columns.end);
    if (begin > 0) convert(copy(row, 0, begin), begin * channels, to);
    if (begin < end) {
      convert(source_.view.row(row) + (first_ + begin) * channels, (end - begin) * channels,
              to + begin * channels);
    }
    if (end < count_)
      convert(copy(row, end, count_), (count_ - end) * channels, to + end * channels);
  }

  // A run is too short for the CPU to see for itself what comes next.
  void prefetch(int y) const {
    if (!source_.border.rows.holds(y, 1)) return;
    prefetch_soon(source_.view.row(y) + Index{first_} * source_.channels, copy_.size());
  }

 private:
  // Of the run's pixels from `begin` to `end`.
  [[gnu::noinline]] const T* copy(int row, int begin, int end) {
    const Index channels = source_.channels;
    for (int i = begin, run = 0; i < end; i += run) {
      const int column = source_.border.column(first_ + i);
      run = column == first_ + i ? lesser(end - i, source_.border.columns.end - column) : 1;
      if (row == Border::nowhere || column == Border::nowhere) {
        std::fill_n(&copy_[i * channels], run * channels, T{});
      } else {
        std::copy_n(source_.view.row(row) + column * channels, run * channels,
                    &copy_[i * channels]);
      }
    }
    return &copy_[begin * channels];
  }

  const Bordered<T>& source_;
  int first_, count_;
  Run<T> copy_;
};

}  // namespace pixmill::cpu

#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "cpu/channel_access.hpp"
#include "cpu/runs.hpp"
#include "jobs/resize.hpp"

namespace pixmill {
namespace cpu {

// Filters each source row across once, and keeps it while destination rows need it.
template <class T, class Filter>
class ResizedRows {
  static constexpr int size = Filter::size;
  using Sum = std::remove_cvref_t<decltype(typename Blend<T, 1, size>::Sums{}[0])>;

 public:
  ResizedRows(const ResizeFrame<T>& frame, Layout layout, const Filter& filter)
      : frame_(frame), layout_(layout), filter_(filter), columns_(frame.x.count) {
    // Further out, every tap is the edge pixel.
    for (int x = 0; x < frame.x.count; ++x) {
      columns_[x] = frame.x.taps(filter, x);
      columns_[x].first = clamped(columns_[x].first, -size, frame.x.last);
    }
    const auto [least, most] = std::ranges::minmax(columns_, {}, &Taps<size>::first);
    left_ = least.first;
    pixels_ = most.first + size - left_;
    for (Taps<size>& taps : columns_) taps.first -= left_;
    // Three channels are worked on as four, so each row has an element to spare.
    source_.resize(Index{pixels_} * layout.channels + 1);
    for (Run<Sum>& row : rows_) row.resize(Index{frame.x.count} * layout.channels + 1);
    std::ranges::fill(numbers_, -1);
  }

  void compute(int y) {
    const Taps<size> down = frame_.y.taps(filter_, y);
    std::array<const Sum*, size> rows;
    for (int i = 0; i < size; ++i) rows[i] = row(clamped(down.first + i, 0, frame_.y.last));
    write_run(frame_.destination.row(y), frame_.x.count * layout_.channels, layout_, [=](int x) {
      Pixel<Sum, 1> column[size];
      for (int i = 0; i < size; ++i) column[i] = {rows[i][x]};
      return Blend<T, 1, size>::down(down, column)[0];
    });
  }

 private:
  const Sum* row(int number) {
    Sum* filtered = rows_[number % size].data();
    if (std::exchange(numbers_[number % size], number) == number) return filtered;
    load(frame_.source.row(number));
    if (layout_.channels == 1) {
      filter_across<1>(filtered);
    } else {
      filter_across<4>(filtered);
    }
    return filtered;
  }

  [[gnu::noinline]] void load(const T* row) {
    const Index channels = layout_.channels;
    const auto copy = [&](int from, int count, int to) {
      widen_run(row + from * channels, count * channels, &source_[(to - left_) * channels]);
    };
    const int begin = greater(left_, 0);
    const int end = lesser(left_ + pixels_, frame_.x.last + 1);
    for (int x = left_; x < lesser(0, left_ + pixels_); ++x) copy(0, 1, x);
    if (begin < end) copy(begin, end - begin, begin);
    for (int x = greater(begin, end); x < left_ + pixels_; ++x) copy(frame_.x.last, 1, x);
  }

  template <int Lanes>
  void filter_across(Sum* __restrict out) const {
    const Index channels = Lanes == 1 ? 1 : layout_.channels;
    const Sum* source = source_.data();
    for (const Taps<size>& taps : columns_) {
      const auto sums = Blend<T, Lanes, size>::across(taps, [&](int i) {
        const Sum* pixel = source + (taps.first + i) * channels;
        Pixel<Sum, Lanes> lanes;
        for (int c = 0; c < Lanes; ++c) lanes[c] = pixel[c];
        return lanes;
      });
      for (int c = 0; c < Lanes; ++c) out[c] = sums[c];
      out += channels;
    }
  }

  const ResizeFrame<T>& frame_;
  Layout layout_;
  Filter filter_;
  std::vector<Taps<size>> columns_;  // counted from left_
  int left_, pixels_;                // of the source that they reach
  Run<Sum> source_;
  std::array<Run<Sum>, size> rows_;
  std::array<int, size> numbers_;  // of the source row that each holds
};

template <class T, class Filter>
[[gnu::noinline]] void resize(const ResizeFrame<T>& frame, Layout layout, const Filter& filter) {
  if (frame.x.count <= 0 || frame.y.count <= 0) return;
  const Index cost = Index{frame.x.count} * layout.channels * 2 * Filter::size;
  for_ranges(frame.y.count, cost, [&](int begin, int end) {
    ResizedRows<T, Filter> rows(frame, layout, filter);
    for (int y = begin; y < end; ++y) rows.compute(y);
  });
}

template <class T>
void super_sample(const ResizeFrame<T>& frame, ChannelAccess<T> access) {
  for_rows(frame.y.count, Index{frame.x.last} * access.layout.computed * 8, [=](int y) {
    const Footprint rows(frame.y, y);
    for (int x = 0; x < frame.x.count; ++x) {
      const Footprint columns(frame.x, x);
      access.write(frame.destination.row(y), x, frame.source, [&](View<const T> channel) {
        return ResizeFrame<T>{channel, {}, frame.x, frame.y}.average(access, columns, rows);
      });
    }
  });
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const Resize<Op>& job) {
  const Op& op = job.op;
  const cpu::ChannelAccess<typename Op::Element> access(Op::channels, op.keeps_alpha);
  for (int i = 0; i < op.count(); ++i) {
    const auto frame = op.frame(i);
    if (op.mode == NPPI_INTER_SUPER) {
      cpu::super_sample(frame, access);
    } else {
      with_filter<Op::offers_lanczos>(
          op.mode, [&](const auto& filter) { cpu::resize(frame, access.layout, filter); });
    }
  }
}

}  // namespace pixmill

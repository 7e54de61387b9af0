#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "cpu/runs.hpp"
#include "skeletons/resize/job.hpp"
#include "skeletons/sample/channel_access.hpp"

namespace pixmill {
namespace cpu {

// Filters a row across. It knows only the type of the sums and one depth that they stand for, so
// the narrow depths share it.
template <class Sum, class Depth, int Size>
class RowFilter {
 public:
  template <class Filter>
  [[gnu::noinline]] RowFilter(const ResizeAxis& axis, int channels, const Filter& filter)
      : channels_(channels), last_(axis.last), columns_(axis.count) {
    for (int x = 0; x < axis.count; ++x) {
      columns_[x] = axis.taps(filter, x);
      // Further out, every tap is the edge pixel.
      columns_[x].first = clamped(columns_[x].first, 1 - Size, last_);
    }
    const auto [least, most] = std::ranges::minmax(columns_, {}, &Taps<Size>::first);
    reached_ = {least.first, most.first + Size};
    source_ = row_of(reached_.end - reached_.begin);
  }

  // Three channels are worked on as four, so a row has an element to spare.
  Run<Sum> row_of(int pixels) const { return Run<Sum>(pixels * channels_ + 1); }

  template <class T>
  void filter(const T* row, Sum* out) {
    const int begin = greater(reached_.begin, 0);
    const int end = lesser(reached_.end - 1, last_) + 1;
    widen_run(row + begin * channels_, (end - begin) * channels_, pixel(begin));
    filter_loaded(out);
  }

 private:
  Sum* pixel(int x) { return &source_[(x - reached_.begin) * channels_]; }

  [[gnu::noinline]] void filter_loaded(Sum* out) {
    for (int x = reached_.begin; x < 0; ++x) std::copy_n(pixel(0), channels_, pixel(x));
    for (int x = reached_.end - 1; x > last_; --x) std::copy_n(pixel(last_), channels_, pixel(x));
    vectorised(1, [=, this](int /*begin*/, int /*end*/) {
      channels_ == 1 ? weigh<1>(out) : weigh<4>(out);
    });
  }

  template <int Lanes>
  void weigh(Sum* __restrict out) const {
    const Index channels = Lanes == 1 ? 1 : channels_;
    const Sum* source = source_.data();
    const int left = reached_.begin;
    for (const Taps<Size>& taps : columns_) {
      const auto sums = Blend<Depth, Lanes, Size>::across(taps, [&](int i) {
        const Sum* pixel = source + (taps.first - left + i) * channels;
        Pixel<Sum, Lanes> lanes;
        for (int c = 0; c < Lanes; ++c) lanes[c] = pixel[c];
        return lanes;
      });
      for (int c = 0; c < Lanes; ++c) out[c] = sums[c];
      out += channels;
    }
  }

  Index channels_;
  int last_;
  std::vector<Taps<Size>> columns_;
  struct {
    int begin, end;
  } reached_;  // source columns, which may lie past its edges
  Run<Sum> source_;
};

template <class T, class Sum, int Size>
[[gnu::noinline]] void filter_down(const Taps<Size>& taps,
                                   std::array<const Sum*, std::size_t{Size}> rows, T* out,
                                   int elements, Layout layout) {
  vectorised(elements, [=](int /*begin*/, int end) {
    write_run(out, end, layout, [=](int x) {
      Pixel<Sum, 1> column[Size];
      for (int i = 0; i < Size; ++i) column[i] = {rows[i][x]};
      return Blend<T, 1, Size>::down(taps, column)[0];
    });
  });
}

// Filters each source row across once, and keeps it while destination rows need it.
template <class T, class Filter>
[[gnu::noinline]] void resize(const ResizeFrame<T>& frame, Layout layout, const Filter& filter) {
  constexpr int size = Filter::size;
  using Sum = std::remove_cvref_t<decltype(typename Blend<T, 1, size>::Sums{}[0])>;
  if (frame.x.count <= 0 || frame.y.count <= 0) return;
  const auto resize_rows = [&](int begin, int end) {
    using Depth = std::conditional_t<(size > 1 && sizeof(T) < sizeof(float)), Npp8u, T>;
    RowFilter<Sum, Depth, size> across(frame.x, layout.channels, filter);
    std::vector<Run<Sum>> kept(size, across.row_of(frame.x.count));
    std::vector<int> numbers(size, -1);
    for (int y = begin; y < end; ++y) {
      const Taps<size> down = frame.y.taps(filter, y);
      std::array<const Sum*, size> rows;
      for (int i = 0; i < size; ++i) {
        const int number = clamped(down.first + i, 0, frame.y.last);
        Sum* row = kept[number % size].data();
        if (std::exchange(numbers[number % size], number) != number)
          across.filter(frame.source.row(number), row);
        rows[i] = row;
      }
      filter_down(down, rows, frame.destination.row(y), frame.x.count * layout.channels, layout);
    }
  };
  // Not for_ranges: the loops that matter choose their own vectors.
  run_ranges(frame.y.count, Index{frame.x.count} * layout.channels * 2 * size,
             baseline_range<decltype(resize_rows)>, &resize_rows);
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

#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "cpu/parallel.hpp"
#include "cpu/prefetch.hpp"
#include "cpu/runs.hpp"
#include "skeletons/resize/area_sums.hpp"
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
    for (Taps<Size>& taps : columns_) taps.first = (taps.first - reached_.begin) * channels;
    source_ = row_of(reached_.end - reached_.begin);
  }

  // Two or three channels are worked on as four, so a row has elements to spare.
  Run<Sum> row_of(int pixels) const { return Run<Sum>(pixels * channels_ + 2); }

  // `next` is prefetched meanwhile.
  template <class T>
  void filter(const T* row, const T* next, Sum* out) {
    const int begin = greater(reached_.begin, 0);
    const int end = lesser(reached_.end - 1, last_) + 1;
    widen_run(row + begin * channels_, (end - begin) * channels_, pixel(begin));
    filter_loaded(out, Ahead(next + begin * channels_, (end - begin) * channels_, columns_.size()));
  }

 private:
  Sum* pixel(int x) { return &source_[(x - reached_.begin) * channels_]; }

  [[gnu::noinline]] void filter_loaded(Sum* out, Ahead ahead) {
    for (int x = reached_.begin; x < 0; ++x) std::copy_n(pixel(0), channels_, pixel(x));
    for (int x = reached_.end - 1; x > last_; --x) std::copy_n(pixel(last_), channels_, pixel(x));
    vectorised(1, [=, this](int /*begin*/, int /*end*/) {
      channels_ == 1 ? weigh<1>(out, ahead) : weigh<4>(out, ahead);
    });
  }

  template <int Lanes>
  void weigh(Sum* __restrict out, Ahead ahead) const {
    const Index channels = Lanes == 1 ? 1 : channels_;
    const Sum* source = source_.data();
#pragma GCC unroll 2
    for (const Taps<Size>& taps : columns_) {
      const auto sums = Blend<Depth, Lanes, Size>::across(taps, [&](int i) {
        const Sum* pixel = source + taps.first + i * channels;
        Pixel<Sum, Lanes> lanes;
        for (int c = 0; c < Lanes; ++c) lanes[c] = pixel[c];
        return lanes;
      });
      for (int c = 0; c < Lanes; ++c) out[c] = sums[c];
      out += channels;
      ahead.step();
    }
  }

  Index channels_;
  int last_;
  std::vector<Taps<Size>> columns_;  // whose `first` counts elements of source_
  struct {
    int begin, end;
  } reached_;  // source columns, which may lie past its edges
  Run<Sum> source_;
};

template <class T, class Sum, int Size>
[[gnu::noinline]] void filter_down(const Taps<Size>& taps,
                                   std::array<const Sum*, std::size_t{Size}> rows, T* out,
                                   int elements, Layout layout) {
  write_run(out, elements, layout, [=](int x) {
    Pixel<Sum, 1> column[Size];
    for (int i = 0; i < Size; ++i) column[i] = {rows[i][x]};
    return Blend<T, 1, Size>::down(taps, column)[0];
  });
}

// Filters each source row across once, and keeps it while destination rows need it.
template <class T, class Filter>
[[gnu::noinline]] void resize(const ResizeFrame<T>& frame, Layout layout, const Filter& filter) {
  constexpr int size = Filter::size;
  using Sum = std::remove_cvref_t<decltype(typename Blend<T, 1, size>::Sums{}[0])>;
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
          across.filter(frame.source.row(number), frame.source.row(number + 1), row);
        rows[i] = row;
      }
      filter_down(down, rows, frame.destination.row(y), frame.x.count * layout.channels, layout);
    }
  };
  for_plain_ranges(frame.y.count, Index{frame.x.count} * layout.channels * 2 * size, resize_rows);
}

template <class T>
[[gnu::noinline]] void average_pixel(const ResizeFrame<T>& frame, ChannelAccess<T> access, int x,
                                     int y) {
  const auto write = [&](int /*begin*/, int /*end*/) {
    const Footprint columns(frame.x, x), rows(frame.y, y);
    access.write(frame.destination.row(y), x, frame.source, [&](View<const T> channel) {
      return ResizeFrame<T>{channel, {}, frame.x, frame.y}.average(access, columns, rows);
    });
  };
  widest_range<decltype(write)>()(&write, 0, 1);
}

// The same for whole rows, but for the few pixels that need a second look.
template <class T>
void average_rows(const ResizeFrame<T>& frame, ChannelAccess<T> access, int begin, int end) {
  const int channels = access.layout.channels;
  const int elements = frame.x.count * channels;
  AreaSums area(frame.x, channels);
  Run<Npp8u> doubtful(elements);
  for (int y = begin; y < end; ++y) {
    const Footprint rows(frame.y, y);
    for (int row = rows.begin; row < rows.end; ++row) {
      const auto [left, right] = area.covered();
      widen_run(frame.source.row(row) + Index{left} * channels, (right - left) * channels,
                area.row());
      area.add_row(rows.share_of(row), Ahead(frame.source.row(row + 1) + Index{left} * channels,
                                             (right - left) * channels, frame.x.count));
    }
    area.finish();
    const float height = frame.y.scale - rows.overhang();
    write_run(doubtful.data(), elements, whole_elements,
              [=, means = area.sums.data(), lasts = area.lasts.data(),
               widths = area.widths.data()](int x) {
                const float per_area = 1 / (widths[x] * height);
                means[x] *= per_area;
                const float off = std::fabs(means[x] - lasts[x]);
                const float doubt = frame.doubt(widths[x] * height, per_area) * std::fabs(lasts[x]);
                return (off > (std::integral<T> ? frame.visible_error : 0)) & (off <= doubt);
              });
    write_run(frame.destination.row(y), elements, access.layout, [means = area.sums.data()](int x) {
      return Summand<T>::template leave<true>(means[x]);
    });
    if (std::memchr(doubtful.data(), 1, elements) == nullptr) continue;
    for (int x = 0; x < frame.x.count; ++x) {
      if (std::memchr(&doubtful[x * channels], 1, access.layout.computed) != nullptr)
        average_pixel(frame, access, x, y);
    }
  }
}

template <class T>
void super_sample(const ResizeFrame<T>& frame, ChannelAccess<T> access) {
  for_plain_ranges(frame.y.count, Index{frame.x.last} * access.layout.computed * 8,
                   [&](int begin, int end) {
                     if constexpr (std::same_as<typename Summand<T>::Sum, float>) {
                       average_rows(frame, access, begin, end);
                     } else {
                       for (int y = begin; y < end; ++y) {
                         for (int x = 0; x < frame.x.count; ++x) average_pixel(frame, access, x, y);
                       }
                     }
                   });
}

// Calls `body` with a frame for each band of columns, so that no width needs much memory.
template <class T, class Body>
void for_column_bands(const ResizeFrame<T>& frame, int channels, Body body) {
  if (frame.y.count <= 0) return;
  constexpr float most_columns = 1 << 16;  // of either image
  const int most =
      greater(truncate<int>(most_columns / greater(std::fabs(frame.x.scale), 1.0F)), 1);
  ResizeFrame<T> band = frame;
  for (int left = 0; left < frame.x.count; left += band.x.count) {
    band.x.start = frame.x.start + left;
    band.x.count = lesser(most, frame.x.count - left);
    band.destination = frame.destination.at(Index{left} * channels, 0);
    body(band);
  }
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const Resize<Op>& job) {
  const Op& op = job.op;
  const cpu::ChannelAccess<typename Op::Element> access(Op::channels, op.keeps_alpha);
  for (int i = 0; i < op.count(); ++i) {
    cpu::for_column_bands(op.frame(i), access.layout.channels, [&](const auto& frame) {
      if (op.mode == NPPI_INTER_SUPER) {
        cpu::super_sample(frame, access);
      } else {
        with_filter<Op::offers_lanczos>(
            op.mode, [&](const auto& filter) { cpu::resize(frame, access.layout, filter); });
      }
    });
  }
}

}  // namespace pixmill

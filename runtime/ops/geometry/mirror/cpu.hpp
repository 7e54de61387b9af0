#pragma once

#include <algorithm>

#include "cpu/parallel.hpp"
#include "cpu/runs.hpp"
#include "ops/geometry/mirror/job.hpp"

namespace pixmill {
namespace cpu {

// A row's elements in the order that its pixels take. Reversed, so are each pixel's channels: whole
// pixels would not vectorise.
template <class T>
void hold_row(const Reflection& reflection, const T* row, Run<T>& held) {
  if (!reflection.reverses_columns) {
    std::copy_n(row, held.size(), held.data());
    return;
  }
  vectorised(1, [row, to = held.data(), count = std::ssize(held)](int /*begin*/, int /*end*/) {
    T* __restrict out = to;
    for (Index x = 0; x < count; ++x) out[count - 1 - x] = row[x];
  });
}

template <int Channels, int Computed, bool IsReversed, class T>
void put_pixels(const T* from, T* to, int width) {
  vectorised(width, [=](int /*begin*/, int count) {
    T* __restrict out = to;
    for (Index x = 0; x < Index{count} * Channels; x += Channels) {
      for (int c = 0; c < Channels; ++c)
        out[x + c] = c < Computed ? from[x + (IsReversed ? Channels - 1 - c : c)] : out[x + c];
    }
  });
}

template <class T>
void put_row(const Reflection& reflection, const Run<T>& held, T* row) {
  const int width = reflection.size.width;
  with_layout(reflection.layout, [&]<int Channels, int Computed>() {
    if (reflection.reverses_columns && Channels > 1) {
      put_pixels<Channels, Computed, true>(held.data(), row, width);
    } else if constexpr (Computed < Channels) {
      put_pixels<Channels, Computed, false>(held.data(), row, width);
    } else {
      std::ranges::copy(held, row);
    }
  });
}

// Takes rows in opposite pairs, through copies, which makes it safe in place.
template <class T>
void reflect(const Reflection& reflection, View<const T> source, View<T> destination) {
  const Index elements = Index{reflection.size.width} * reflection.layout.channels;
  const int height = reflection.size.height;
  const int pairs = reflection.reverses_rows ? divide_up(height, 2) : height;
  for_plain_ranges(pairs, elements * sizeof(T), [&](int begin, int end) {
    Run<T> upper(elements), lower(pairs < height ? elements : 0);
    for (int y = begin; y < end; ++y) {
      const int opposite = reflection.opposite_row(y);
      hold_row(reflection, source.row(y), upper);
      if (opposite != y) {
        hold_row(reflection, source.row(opposite), lower);
        put_row(reflection, lower, destination.row(y));
      }
      put_row(reflection, upper, destination.row(opposite));
    }
  });
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const MirrorJob<Op>& job) {
  const auto reflect_each = [&]<class T>(T) {
    for (int i = 0; i < job.op.count(); ++i)
      cpu::reflect(job.op.reflection, job.op.template source<T>(i),
                   job.op.template destination<T>(i));
  };
  const int bytes = job.op.reflection.element_bytes;
  if (bytes == 1) return reflect_each(Npp8u{});
  if (bytes == 2) return reflect_each(Npp16u{});
  if (bytes == 4) return reflect_each(Npp32u{});
  if (bytes == 8) return reflect_each(Pixel<Npp32u, 2>{});
  reflect_each(Pixel<Npp32u, 4>{});
}

}  // namespace pixmill

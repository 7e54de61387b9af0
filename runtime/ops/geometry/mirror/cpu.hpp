#pragma once

#include <algorithm>

#include "cpu/parallel.hpp"
#include "cpu/runs.hpp"
#include "cpu/shuffle.hpp"
#include "ops/geometry/mirror/job.hpp"

namespace pixmill {
namespace cpu {

inline void order_row(const Reflection& reflection, const void* from, void* to) {
  const int width = reflection.size.width;
  if (reflection.reverses_columns) return reverse_pixels(from, to, width, reflection.pixel_bytes());
  std::memcpy(to, from, Index{width} * reflection.pixel_bytes());
}

template <class T>
void put_row(const Reflection& reflection, const Run<T>& held, T* row) {
  if (!reflection.layout.keeps_alpha()) {
    std::ranges::copy(held, row);
    return;
  }
  vectorised(1, [from = held.data(), count = std::ssize(held), row](int /*begin*/, int /*end*/) {
    T* __restrict out = row;
    for (Index x = 0; x < count; x += 4) {
      for (int c = 0; c < 4; ++c) out[x + c] = c < 3 ? from[x + c] : out[x + c];
    }
  });
}

// Takes rows in opposite pairs, through copies, which makes it safe in place.
template <class T>
void reflect(const Reflection& reflection, View<const T> source, View<T> destination) {
  const Index elements = Index{reflection.size.width} * reflection.layout.channels;
  const int height = reflection.size.height;
  const int pairs = reflection.reverses_rows ? divide_up(height, 2) : height;
  const bool needs_copies = source.data == destination.data || reflection.layout.keeps_alpha();
  for_plain_ranges(pairs, elements * sizeof(T), [&](int begin, int end) {
    Run<T> upper(needs_copies ? elements : 0), lower(pairs < height ? upper.size() : 0);
    for (int y = begin; y < end; ++y) {
      const int opposite = reflection.opposite_row(y);
      order_row(reflection, source.row(y), needs_copies ? upper.data() : destination.row(opposite));
      if (opposite != y) {
        order_row(reflection, source.row(opposite),
                  needs_copies ? lower.data() : destination.row(y));
        if (needs_copies) put_row(reflection, lower, destination.row(y));
      }
      if (needs_copies) put_row(reflection, upper, destination.row(opposite));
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

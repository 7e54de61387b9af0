#pragma once

#include <cstring>
#include <vector>

#include "cpu/parallel.hpp"
#include "ops/geometry/mirror/job.hpp"

namespace pixmill {
namespace cpu {

template <std::size_t ElementBytes>
void reflect_row(const Reflection& reflection, const Npp8u* from, Npp8u* to) {
  const int width = reflection.size.width;
  const Index pixel_bytes = reflection.pixel_bytes();
  for (int x = 0; x < width; ++x, to += pixel_bytes) {
    const Npp8u* pixel = from + (reflection.reverses_columns ? width - 1 - x : x) * pixel_bytes;
    for (int c = 0; c < reflection.layout.computed; ++c) {
      std::memcpy(to + c * ElementBytes, pixel + c * ElementBytes, ElementBytes);
    }
  }
}

// Takes rows in opposite pairs, through a copy, which makes it safe in place.
inline void reflect(Reflection reflection, View<const Npp8u> source, View<Npp8u> destination) {
  const int bytes = reflection.element_bytes;
  const auto move_row = bytes == 1 ? reflect_row<1> : bytes == 2 ? reflect_row<2> : reflect_row<4>;
  const Index row_bytes = Index{reflection.size.width} * reflection.pixel_bytes();
  const int height = reflection.size.height;
  for_ranges(reflection.reverses_rows ? divide_up(height, 2) : height, row_bytes,
             [=](int begin, int end) {
               std::vector<Npp8u> held;
               for (int y = begin; y < end; ++y) {
                 const int opposite = reflection.opposite_row(y);
                 held.assign(source.row(y), source.row(y) + row_bytes);
                 if (opposite != y) move_row(reflection, source.row(opposite), destination.row(y));
                 move_row(reflection, held.data(), destination.row(opposite));
               }
             });
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const MirrorJob<Op>& job) {
  for (int i = 0; i < job.op.count(); ++i) {
    cpu::reflect(job.op.reflection, job.op.template source<Npp8u>(i),
                 job.op.template destination<Npp8u>(i));
  }
}

}  // namespace pixmill

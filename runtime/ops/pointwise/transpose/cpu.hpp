#pragma once

#include <bit>

#include "cpu/parallel.hpp"
#include "cpu/prefetch.hpp"
#include "ops/pointwise/transpose/op.hpp"

namespace pixmill {
namespace cpu {

// Squares of this side stay in the cache.
inline constexpr int transpose_side = 64;

// A pixel of three channels moves as one of four, where what lies after it is part of the square
// on both sides, and so is written later. The next square has `coming` columns, and is prefetched
// a row at a time.
template <class Element>
void transpose_square(View<const Element> from, View<Element> to, NppiSize size, int coming) {
  constexpr std::size_t word = std::bit_ceil(sizeof(Element));
  for (int x = 0; x < size.width; ++x) {
    if (x < size.height) prefetch_run(from.row(x) + size.width, coming);
    if (x < coming) prefetch_run(to.row(size.width + x), size.height);
    Element* const out = to.row(x);
    const int in_words = x + 1 < size.width ? size.height - 1 : 0;
    int y = 0;
#pragma GCC unroll 8
    for (; y < in_words; ++y) std::memcpy(out + y, from.row(y) + x, word);
    for (; y < size.height; ++y) out[y] = from.row(y)[x];
  }
}

}  // namespace cpu

template <class Bits, int Channels>
void run_on_cpu(const TransposeJob<Pixel<Bits, Channels>>& job) {
  using Element = Pixel<Bits, Channels>;
  constexpr int side = cpu::transpose_side;
  const auto source = job.source.template as<const Element>();
  const auto destination = job.destination.template as<Element>();
  const auto [width, height] = job.size;
  cpu::for_plain_ranges(divide_up(height, side), Index{width} * side, [=](int begin, int end) {
    for (int band = begin; band < end; ++band) {
      const int top = band * side;
      for (int left = 0, columns = 0; left < width; left += columns) {
        columns = lesser(side, width - left);
        const int rows = lesser(side, height - top);
        cpu::transpose_square(source.at(left, top), destination.at(top, left), {columns, rows},
                              lesser(side, width - left - columns));
      }
    }
  });
}

}  // namespace pixmill

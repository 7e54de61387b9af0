#pragma once

#include "cpu/parallel.hpp"
#include "ops/pointwise/transpose/op.hpp"

namespace pixmill {

template <class Bits, int Channels>
void run_on_cpu(const TransposeJob<Pixel<Bits, Channels>>& job) {
  // In squares that stay in the cache.
  constexpr int side = 32;
  const auto source = job.source.template as<const Pixel<Bits, Channels>>();
  const auto destination = job.destination.template as<Pixel<Bits, Channels>>();
  const NppiSize size = job.size;
  cpu::for_rows(divide_up(size.width, side), Index{size.height} * side, [=](int band) {
    const int left = band * side;
    for (int top = 0, rows = 0; top < size.height; top += rows) {
      rows = lesser(side, size.height - top);
      for (int x = left; x - left < lesser(side, size.width - left); ++x) {
        for (int y = top; y < top + rows; ++y) destination.row(x)[y] = source.row(y)[x];
      }
    }
  });
}

}  // namespace pixmill

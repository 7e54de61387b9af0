// Summed-area tables, which Integral writes and RectStdDev reads.
#pragma once

#include "families/pixels.hpp"

namespace harness {

inline void write_table(Array& table, const Array& pixels, int power, double initial) {
  Numbers columns(table.size.width);
  for (int y = 0; y < table.stored_rows(); ++y) {
    double sum = initial;
    for (int x = 0; x < table.size.width; ++x) {
      if (x > 0 && y > 0) columns[x] += std::pow(pixels.at(x - 1, y - 1), power);
      sum += columns[x];
      const auto wrapped = static_cast<Npp32s>(static_cast<Npp64s>(sum));
      table.set(table.index(x, y), is_float(table.depth) ? sum : wrapped);
    }
  }
}

}  // namespace harness

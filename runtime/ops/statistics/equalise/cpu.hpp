#pragma once

#include "ops/statistics/equalise/op.hpp"
#include "skeletons/each/cpu.hpp"
#include "skeletons/gather/cpu.hpp"

namespace pixmill {

template <class T>
void run_on_cpu(const CountTones<T>& job) {
  cpu::for_rows(static_cast<int>(job.tiles.count()), job.tiles.area(), [&](int index) {
    const ToneTiles<T> tiles = job.tiles;  // A store could otherwise alias it.
    Npp32u* counts = tiles.counts + Index{index} * tiles.bins;
    for (int y = 0; y < tiles.tile.height; ++y) {
      const T* row = tiles.row(index, y);
      for (int x = 0; x < tiles.tile.width; ++x) ++counts[row[tiles.column(index, x)]];
    }
  });
}

template <class T>
void run_on_cpu(const Equalisation<T>& job) {
  job.steps([](const auto& step) { run_on_cpu(step); });
}

}  // namespace pixmill

#pragma once

#include <algorithm>
#include <atomic>
#include <vector>

#include "core/rounding.hpp"
#include "cpu/parallel.hpp"
#include "ops/statistics/histograms/job.hpp"

namespace pixmill {
namespace cpu {

// Narrow values are tallied as they are, if that takes fewer searches than there are pixels.
template <class Op>
void count_rows(const HistogramJob<Op>& job, int channel, int begin, int end) {
  using T = typename Op::Source;
  const Op& bins = job.bins[channel];
  const auto each_value = [&](auto take) {
    for (int y = begin; y < end; ++y) {
      const T* row = job.source.row(y) + channel;
      for (Index x = 0; x < job.size.width; ++x) take(row[x * job.layout.channels]);
    }
  };
  const auto add = [&](int bin, Npp32s count) {
    if (bin >= 0 && count != 0) std::atomic_ref(bins.counts[bin]) += count;
  };
  if constexpr (std::integral<T>) {
    constexpr int values = 1 << 8 * sizeof(T);
    if (Index{end - begin} * job.size.width >= values) {
      std::vector<Npp32u> tally(values);
      each_value([&](T value) { ++tally[value - lowest<T>]; });
      for (int i = 0; i < values; ++i) add(bins.bin_of(i + lowest<T>), tally[i]);
      return;
    }
  }
  each_value([&](T value) { add(bins.bin_of(value), 1); });
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const HistogramJob<Op>& job) {
  for (const Op& bins : job.bins) std::fill_n(bins.counts, bins.size, 0);
  cpu::for_ranges(job.size.height, Index{4} * job.size.width, [&](int begin, int end) {
    for (int c = 0; c < job.layout.computed; ++c) cpu::count_rows(job, c, begin, end);
  });
}

}  // namespace pixmill

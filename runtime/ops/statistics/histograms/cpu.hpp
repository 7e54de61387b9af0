#pragma once

#include <algorithm>
#include <atomic>
#include <vector>

#include "core/rounding.hpp"
#include "cpu/parallel.hpp"
#include "ops/statistics/histograms/job.hpp"

namespace pixmill {
namespace cpu {

template <class Op>
void add_to_bin(const Op& bins, typename Op::Source value, Npp32s count) {
  const int bin = count != 0 ? bins.bin_of(value) : -1;
  if (bin >= 0) std::atomic_ref(bins.counts[bin]) += count;
}

template <class Op>
void count_each_pixel(const HistogramJob<Op>& job, int begin, int end) {
  for (int y = begin; y < end; ++y) {
    const auto* pixel = job.source.row(y);
    for (int x = 0; x < job.size.width; ++x, pixel += job.layout.channels) {
      for (int c = 0; c < job.layout.computed; ++c) add_to_bin(job.bins[c], pixel[c], 1);
    }
  }
}

// Tallies narrow values as they are, and then searches for each value's bin once. Neighbouring
// elements go to different tallies, so that equal pixels do not wait for each other.
template <int Tallies, class Op>
void count_each_value(const HistogramJob<Op>& job, int begin, int end) {
  using T = typename Op::Source;
  constexpr int values = 1 << 8 * sizeof(T);
  std::vector<std::array<Npp32u, Tallies>> tallies(values);
  auto* const tally_of = tallies.data() - lowest<T>;
  const Index count = Index{job.size.width} * job.layout.channels;
  for (int y = begin; y < end; ++y) {
    const T* row = job.source.row(y);
    Index x = 0;
    for (; x + Tallies <= count; x += Tallies) {
      for (int i = 0; i < Tallies; ++i) ++tally_of[row[x + i]][i];
    }
    for (int i = 0; x + i < count; ++i) ++tally_of[row[x + i]][i];
  }
  for (int i = 0; i < Tallies; ++i) {
    const int channel = job.layout.channel_at(i);
    for (int value = lowest<T>; value <= highest<T> && channel < job.layout.computed; ++value)
      add_to_bin(job.bins[channel], value, tally_of[value][i]);
  }
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const HistogramJob<Op>& job) {
  using T = typename Op::Source;
  for (const Op& bins : job.bins) std::fill_n(bins.counts, bins.size, 0);
  cpu::for_plain_ranges(job.size.height, Index{4} * job.size.width, [&](int begin, int end) {
    if constexpr (std::integral<T>) {
      constexpr int groups = sizeof(T) == 1 ? 2 : 1;
      if (Index{end - begin} * job.size.width >= 4 << 8 * sizeof(T)) {
        return job.layout.channels == 3 ? cpu::count_each_value<3 * groups>(job, begin, end)
                                        : cpu::count_each_value<4 * groups>(job, begin, end);
      }
    }
    cpu::count_each_pixel(job, begin, end);
  });
}

}  // namespace pixmill

#pragma once

#include <algorithm>

#include "cpu/parallel.hpp"
#include "cpu/runs.hpp"
#include "ops/statistics/integral/job.hpp"

namespace pixmill {
namespace cpu {

// Adds the running sums of a row's terms to those of the rows above.
template <class Area>
void scan_row(const Area area, const Npp8u* in, int width, typename Area::Sum* __restrict sums,
              typename Area::Result* __restrict out) {
  typename Area::Sum row_sum = 0;
#pragma omp simd reduction(inscan, + : row_sum)
  for (int x = 0; x < width; ++x) {
    row_sum += Area::term(in[x]);
#pragma omp scan inclusive(row_sum)
    out[x] = area.finish(sums[x] += row_sum);
  }
}

template <class Area>
void scan_table(View<const Npp8u> source, NppiSize size, const ScanTable<Area> table) {
  Run<typename Area::Sum> sums(size.width);
  std::fill_n(table.view.data, size.width + 1, table.area.finish(0));
  for (int y = 0; y < size.height; ++y) {
    auto* out = table.view.at(0, 1).row(y);
    *out = table.area.finish(0);
    vectorised(size.width, [&](int /*begin*/, int width) {
      scan_row(table.area, source.row(y), width, sums.data(), out + 1);
    });
  }
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const IntegralJob<Op>& job) {
  cpu::for_plain_ranges(
      job.tables, Index{job.size.width} * job.size.height, [&](int begin, int end) {
        for (int i = begin; i < end; ++i)
          job.with_table(i,
                         [&](const auto& table) { cpu::scan_table(job.source, job.size, table); });
      });
}

}  // namespace pixmill

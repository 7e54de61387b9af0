#pragma once

#include <algorithm>
#include <vector>

#include "cpu/parallel.hpp"
#include "ops/statistics/integral/job.hpp"

namespace pixmill {
namespace cpu {

template <class Area>
void scan_table(View<const Npp8u> source, NppiSize size, const ScanTable<Area> table) {
  std::vector<typename Area::Sum> sums(size.width);
  std::fill_n(table.view.data, size.width + 1, table.area.finish(0));
  for (int y = 0; y < size.height; ++y) {
    const Npp8u* in = source.row(y);
    auto* out = table.view.at(0, 1).row(y);
    *out++ = table.area.finish(0);
    typename Area::Sum row_sum = 0;
    for (int x = 0; x < size.width; ++x) {
      row_sum += Area::term(in[x]);
      sums[x] += row_sum;
      out[x] = table.area.finish(sums[x]);
    }
  }
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const IntegralJob<Op>& job) {
  cpu::for_rows(job.tables, Index{job.size.width} * job.size.height, [&](int index) {
    job.with_table(index, [&](const auto& table) { cpu::scan_table(job.source, job.size, table); });
  });
}

}  // namespace pixmill

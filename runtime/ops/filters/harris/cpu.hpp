#pragma once

#include "cpu/parallel.hpp"
#include "ops/filters/gradient_field/rows.hpp"
#include "ops/filters/harris/job.hpp"

namespace pixmill {
namespace cpu {

template <class Op>
void respond(const HarrisJob<Op>& job, int begin, int end) {
  const int reach = job.window / 2;
  GradientRows gradients(job.field, reach);
  std::vector<Run<Slope>> rows(job.window, Run<Slope>(job.field.size.width + 2 * reach));
  std::vector<Products> columns(job.field.size.width + 2 * reach);
  for (int y = begin - 2 * reach; y < end; ++y) {
    std::ranges::rotate(rows, rows.begin() + 1);
    gradients.find(y + reach, rows.back());
    if (y < begin) continue;
    std::ranges::transform(rows[0], columns.begin(), Products::of);
    for (int i = 1; i < job.window; ++i) {
      for (std::size_t x = 0; x < columns.size(); ++x)
        columns[x] = columns[x] + Products::of(rows[i][x]);
    }
    for (int x = 0; x < job.field.size.width; ++x) {
      Products sums = columns[x];
      for (int j = 1; j < job.window; ++j) sums = sums + columns[x + j];
      job.destination.row(y)[x] = job.op(sums);
    }
  }
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const HarrisJob<Op>& job) {
  cpu::for_ranges(job.field.size.height, Index{job.field.size.width} * 64,
                  [&](int begin, int end) { cpu::respond(job, begin, end); });
}

}  // namespace pixmill

#pragma once

#include "cpu/parallel.hpp"
#include "ops/filters/gradient_field/rows.hpp"
#include "ops/filters/harris/job.hpp"

namespace pixmill {
namespace cpu {

// A row's xx, then its yy, then its xy, so that each sum is of plain runs.
inline void multiply_slopes(const Run<Slope>& slopes, Run<float>& products) {
  vectorised(slopes.size(), [in = slopes.data(), to = products.data()](int /*begin*/, int count) {
    float* __restrict out = to;
    for (Index x = 0; x < count; ++x) {
      const auto [xx, yy, xy] = Products::of(in[x]);
      out[x] = xx, out[x + count] = yy, out[x + Index{2} * count] = xy;
    }
  });
}

template <class Op>
void respond(const HarrisJob<Op>& job, int begin, int end) {
  const int width = job.field.size.width, reach = job.window / 2;
  const Index pitch = width + 2 * reach;
  GradientRows gradients(job.field, reach);
  Run<Slope> slopes(pitch);
  Run<float> columns(3 * pitch), sums(3 * pitch - 2 * reach);
  std::vector<Run<float>> rows(job.window, columns);
  Runs<float> down(job.window), across(job.window);
  for (int j = 0; j < job.window; ++j) across[j] = &columns[j];
  for (int y = begin - 2 * reach; y < end; ++y) {
    std::ranges::rotate(rows, rows.begin() + 1);
    gradients.find(y + reach, slopes);
    multiply_slopes(slopes, rows.back());
    if (y < begin) continue;
    for (int i = 0; i < job.window; ++i) down[i] = rows[i].data();
    add_runs(columns, down);
    add_runs(sums, across);
    write_run(job.destination.row(y), width, whole_elements,
              [op = job.op, xx = &sums[0], yy = &sums[pitch], xy = &sums[2 * pitch]](int x) {
                return op({xx[x], yy[x], xy[x]});
              });
  }
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const HarrisJob<Op>& job) {
  cpu::for_plain_ranges(job.field.size.height, Index{job.field.size.width} * 64,
                        [&](int begin, int end) { cpu::respond(job, begin, end); });
}

}  // namespace pixmill

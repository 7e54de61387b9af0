#pragma once

#include <vector>

#include "cpu/row_window.hpp"
#include "skeletons/stencil/job.hpp"

namespace pixmill {
namespace cpu {

template <class Sum, class Op>
void stencil_band(const Stencil<Op>& job, Band band) {
  const NppiSize window = job.window();
  const int channels = job.layout.channels;
  const int count = band.width * channels;
  std::vector<NppiPoint> taps;
  std::vector<Sum> weights;
  for (int tap = 0; tap < window.width * window.height; ++tap) {
    if (job.op.skips(tap)) continue;
    taps.push_back({tap % window.width * channels, tap / window.width});
    weights.push_back(job.op.template weight<Sum>(tap));
  }
  RowWindow<typename Op::Source, Sum> rows(job.source, band, window);
  Run<Sum> sums(count);
  for (int y = band.top; y < band.bottom; ++y) {
    rows.move_down();
    weigh_runs(sums, rows.runs_at(taps), weights);
    write_run(job.destination.row(y) + band.left * channels, count, job.layout,
              [op = job.op, sums = sums.data()](int x) {
                return truncate<typename Op::Result>(op.level(sums[x]));
              });
  }
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const Stencil<Op>& job) {
  const Index cost = Index{job.row_elements()} * job.window().width * job.window().height;
  job.op.with_sum_type(Alone{}, [&]<class Sum>(Sum) {
    cpu::for_bands(job.size, job.window(), cost,
                   [&](cpu::Band band) { cpu::stencil_band<Sum>(job, band); });
  });
}

}  // namespace pixmill

#pragma once

#include "cpu/parallel.hpp"
#include "skeletons/neighbourhood/job.hpp"

namespace pixmill {
namespace cpu {

template <class Op>
void neighbourhood_row(const Neighbourhood<Op> job, int y) {
  // Whole pixels lie too far apart for vectors to pay.
  constexpr int run = Op::takes_pixels ? 1 : 32;
  const Index channels = job.layout.channels;
  for (int x = 0; x < job.row_items();) {
    if (job.row_items() - x < run || !job.is_inside(x, y, run, 1)) {
      job.compute_alone(x++, y);
      continue;
    }
    const auto window = job.window_at(x, y);
    typename Op::Outcome values[run];
    job.op.compute(values, job.layout.channels, [&](int item, int dx, int dy, int channel = 0) {
      return job.enter(
          window.row(dy)[dx * channels + channel + item * (Op::takes_pixels ? channels : 1)]);
    });
    for (const auto& value : values) job.store(x++, y, value);
  }
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const Neighbourhood<Op>& job) {
  const Index cost = Index{job.row_items()} * job.op.aperture.pixels();
  cpu::for_rows(job.size.height, cost, [&](int y) { cpu::neighbourhood_row(job, y); });
}

}  // namespace pixmill

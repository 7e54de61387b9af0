#pragma once

#include <array>

#include "cpu/parallel.hpp"
#include "jobs/stencil.hpp"

namespace pixmill {
namespace cpu {

// A run's sums stay in L1 while each tap in turn sweeps over them.
inline constexpr int stencil_run = 512;

template <class Sum, class Op>
void stencil_row(const Stencil<Op> job, int y) {
  const NppiSize window = job.op.window();
  for (Index start = 0; start < job.row_elements(); start += stencil_run) {
    const auto count = static_cast<int>(lesser<Index>(stencil_run, job.row_elements() - start));
    std::array<Sum, stencil_run> sums{};
    for (int i = 0; i < window.height; ++i) {
      for (int j = 0; j < window.width; ++j) {
        const Sum weight = job.op.template weight<Sum>(i * window.width + j);
        const auto* in = job.footprint.at(start + Index{j} * job.layout.channels, y).row(i);
        for (int x = 0; x < count; ++x) sums[x] = Op::add(sums[x], widen<Sum>(in[x]), weight);
      }
    }
    auto* out = job.destination.row(y) + start;
    if (job.layout.keeps_alpha()) {
      for (int x = 0; x < count; ++x) out[x] = x % 4 == 3 ? out[x] : job.op.finish(sums[x]);
    } else {
      for (int x = 0; x < count; ++x) out[x] = job.op.finish(sums[x]);
    }
  }
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const Stencil<Op>& job) {
  const Index cost = Index{job.row_elements()} * job.op.window().width * job.op.window().height;
  job.op.with_sum_type(Alone{}, [&]<class Sum>(Sum) {
    cpu::for_rows(job.size.height, cost, [&](int y) { cpu::stencil_row<Sum>(job, y); });
  });
}

}  // namespace pixmill

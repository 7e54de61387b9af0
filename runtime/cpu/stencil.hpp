#pragma once

#include <array>

#include "cpu/bordered_rows.hpp"
#include "cpu/parallel.hpp"
#include "jobs/stencil.hpp"

namespace pixmill {
namespace cpu {

// A run's sums stay in L1 while each tap in turn sweeps over them.
inline constexpr int stencil_run = 256;

template <class Sum, class Op>
void stencil_row(const Stencil<Op> job, int y) {
  const NppiSize window = job.op.window();
  const int channels = job.layout.channels;
  for (int start = 0, pixels = 0; start < job.size.width; start += pixels) {
    pixels = lesser(stencil_run, job.size.width - start);
    BorderedRows rows(job.source, start, pixels + window.width - 1);
    std::array<Sum, std::size_t{4} * stencil_run> sums;
    std::fill_n(sums.begin(), pixels * channels, Sum{});
    for (int i = 0; i < window.height; ++i) {
      const auto* in = rows[y + i];
      for (int tap = i * window.width; tap < (i + 1) * window.width; ++tap, in += channels) {
        if (job.op.skips(tap)) continue;
        const Sum weight = job.op.template weight<Sum>(tap);
        for (int x = 0; x < pixels * channels; ++x) {
          sums[x] = multiply_add(widen<Sum>(in[x]), weight, sums[x]);
        }
      }
    }
    write_run(job.destination.row(y) + start * channels, pixels * channels, job.layout,
              [&](int x) { return truncate<typename Op::Result>(job.op.level(sums[x])); });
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

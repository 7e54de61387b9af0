#pragma once

#include <numeric>
#include <utility>

#include "cpu/parallel.hpp"
#include "ops/statistics/signal_integral/job.hpp"

namespace pixmill {

template <class Op>
void run_on_cpu(const SignalIntegralJob<Op>& job) {
  using Number = typename Op::Number;
  cpu::for_rows(job.parts(), job.part_length, [&](int part) {
    job.sums[part] = std::accumulate(job.source + job.start_of(part),
                                     job.source + job.start_of(part + 1), Number{});
  });
  cpu::for_rows(job.parts(), job.part_length, [&](int part) {
    Number sum = std::accumulate(job.sums, job.sums + part, Number{});
    for (Index i = job.start_of(part); i < job.start_of(part + 1); ++i) {
      job.destination[i] = std::exchange(sum, sum + job.source[i]);
    }
  });
}

}  // namespace pixmill

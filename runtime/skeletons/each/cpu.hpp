#pragma once

#include "cpu/parallel.hpp"
#include "skeletons/each/job.hpp"

namespace pixmill {

template <class Op>
void run_on_cpu(const Each<Op>& job) {
  constexpr Index run = 1024;
  const Index count = job.op.count();
  Index cost = run;
  if constexpr (requires { job.op.item_cost(); }) cost *= job.op.item_cost();
  cpu::for_rows(static_cast<int>(divide_up(count, run)), cost, [&](int row) {
    for (Index i = row * run; i < lesser((row + 1) * run, count); ++i) {
      job.op(static_cast<decltype(job.op.count())>(i));
    }
  });
}

}  // namespace pixmill

#pragma once

#include "cpu/parallel.hpp"
#include "skeletons/gather/job.hpp"

namespace pixmill {

template <class Op>
void run_on_cpu(const Gather<Op>& job) {
  cpu::for_rows(job.op.size.height, job.op.size.width, [&](int y) {
    const Op op = job.op;  // A store could otherwise alias it.
    auto* row = op.destination.row(y);
    for (int x = 0; x < op.size.width; ++x) {
      if (const auto [value, wanted] = op.column(x)(y); wanted) row[x * op.stride] = value;
    }
  });
}

}  // namespace pixmill

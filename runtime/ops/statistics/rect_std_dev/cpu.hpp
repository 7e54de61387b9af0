#pragma once

#include "cpu/parallel.hpp"
#include "ops/statistics/rect_std_dev/job.hpp"

namespace pixmill {

template <class Op>
void run_on_cpu(const RectStdDevJob<Op>& job) {
  cpu::for_rows(job.size.height, Index{job.size.width} * 8, [job](int y) {
    auto* out = job.destination.row(y);
    for (int x = 0; x < job.size.width; ++x) {
      out[x] = job.op(job.corners(job.first, x, y), job.corners(job.second, x, y));
    }
  });
}

}  // namespace pixmill

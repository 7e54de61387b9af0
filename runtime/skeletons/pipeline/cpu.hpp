#pragma once

#include "cpu/parallel.hpp"
#include "skeletons/pipeline/job.hpp"

namespace pixmill {

template <Fused Job>
void run_on_cpu(const Job& job) {
  job.with_filter([&]<class Filter>(const Filter& filter) {
    const Index cost = Index{job.size.width} * 16 * (2 + Filter::size * Filter::size);
    for (int index = 0; index < job.count(); ++index) {
      job.with_frame(index, [&](const auto& frame) {
        cpu::for_rows(job.size.height, cost, [&](int y) {
          for (int x = 0; x < job.size.width; ++x)
            job.store(frame, job.compute(frame, filter, x, y), x, y);
        });
      });
    }
  });
}

}  // namespace pixmill

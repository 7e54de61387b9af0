#pragma once

#include "ops/colour/colour_batch/job.hpp"
#include "skeletons/pixels/cpu.hpp"

namespace pixmill {

template <class List, class From, class To>
void run_on_cpu(const ColourBatchJob<List, From, To>& job) {
  for (int i = 0; i < job.list.count; ++i) {
    const auto frame = job.list.frame(i, job.roi.size());
    if (frame.size.width > 0 && frame.size.height > 0)
      cpu::convert_frame(frame, From::format, To::format);
  }
}

}  // namespace pixmill

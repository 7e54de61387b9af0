// Picks one of three kernels for a resize, from measurements on an H100.
#pragma once

#include "skeletons/resize/direct.cuh"
#include "skeletons/resize/super_sample.cuh"
#include "skeletons/resize/walk.cuh"

namespace pixmill {

template <class Op>
void enqueue(const Resize<Op>& job, cudaStream_t stream) {
  const Op& op = job.op;
  if (op.largest().width == 0 || op.largest().height == 0) return;
  if (op.mode == NPPI_INTER_SUPER) return cuda::launch_super_sample(op, stream);
  with_filter<Op::offers_lanczos>(op.mode, [&]<class Filter>(const Filter& filter) {
    if constexpr (Filter::size > 2) {
      cuda::launch_walk(op, filter, stream);
    } else {
      // Reusing two rows pays only where they are used often and memory is not the limit.
      if constexpr (Filter::size == 2 && sizeof(typename Op::Element) <= 2) {
        if (op.row_scale() < 1) return cuda::launch_walk(op, filter, stream);
      }
      cuda::launch_direct<Filter>(op, stream);
    }
  });
}

}  // namespace pixmill

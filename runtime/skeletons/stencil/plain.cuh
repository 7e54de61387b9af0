// The stencil's definition, a thread an element, for sums that a kernel has no unrolled code for.
#pragma once

#include "gpu/launch.cuh"
#include "skeletons/stencil/job.hpp"
#include "skeletons/stencil/tuning.cuh"

namespace pixmill::cuda {

// Whether sums of this type get unrolled code. Bytes need integer sums only for taps that add up
// to more than 2^16.
template <class Op, class Sum>
inline constexpr bool is_unrolled =
    std::same_as<Sum, typename Op::Sum> || (sizeof(Sum) == 4 && sizeof(typename Op::Source) > 1);

// The team computes a rectangle of elements, clipped to the ROI.
template <class Sum, class Team, class Job>
__device__ void compute_plainly(const Job& job, int left, int top, int width, int height) {
#pragma unroll 1
  for (int i = Team::rank(); i < width * height; i += Team::size()) {
    const int x = left + i % width;
    if (x >= 0 && x < job.row_elements() && i / width < job.size.height - top &&
        job.layout.channel_at(x) < job.layout.computed) {
      job.destination.row(top + i / width)[x] = job.template element<Sum>(x, top + i / width);
    }
  }
}

}  // namespace pixmill::cuda

// The images that a block of a resize works on.
#pragma once

#include "gpu/slabs.cuh"
#include "skeletons/resize/job.hpp"
#include "skeletons/sample/pixel_access.cuh"

namespace pixmill::cuda {

template <class Op>
__device__ auto block_frame(const Op& op, Slab slab) {
  auto frame = op.frame(slab.z());
  frame.source = frame_once(frame.source);
  frame.destination = frame_once(frame.destination);
  return frame;
}

}  // namespace pixmill::cuda

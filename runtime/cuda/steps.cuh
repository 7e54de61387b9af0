#pragma once

#include "cuda/each.cuh"
#include "cuda/gather.cuh"
#include "cuda/map.cuh"
#include "cuda/pixels.cuh"
#include "jobs/steps.hpp"

namespace pixmill {

template <class Op>
void enqueue(const Steps<Op>& job, cudaStream_t stream) {
  job.op.steps([stream](const auto& step) { enqueue(step, stream); });
}

}  // namespace pixmill

#pragma once

#include "ops/statistics/similarity/gpu.cuh"
#include "ops/statistics/structural_similarity/op.hpp"
#include "skeletons/each/gpu.cuh"

namespace pixmill {

template <class T, int Channels>
void enqueue(const StructuralSimilarity<T, Channels>& job, cudaStream_t stream) {
  job.steps([stream](const auto& step) { enqueue(step, stream); });
}

}  // namespace pixmill

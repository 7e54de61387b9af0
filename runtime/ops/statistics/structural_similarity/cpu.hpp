#pragma once

#include "ops/statistics/similarity/cpu.hpp"
#include "ops/statistics/structural_similarity/op.hpp"
#include "skeletons/each/cpu.hpp"

namespace pixmill {

template <class T, int Channels>
void run_on_cpu(const StructuralSimilarity<T, Channels>& job) {
  job.steps([](const auto& step) { run_on_cpu(step); });
}

}  // namespace pixmill

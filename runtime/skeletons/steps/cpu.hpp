#pragma once

#include "skeletons/each/cpu.hpp"
#include "skeletons/gather/cpu.hpp"
#include "skeletons/map/cpu.hpp"
#include "skeletons/pixels/cpu.hpp"
#include "skeletons/steps/job.hpp"

namespace pixmill {

template <class Op>
void run_on_cpu(const Steps<Op>& job) {
  job.op.steps([](const auto&... steps) { (run_on_cpu(steps), ...); });
}

}  // namespace pixmill

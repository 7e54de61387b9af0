#pragma once

#include "cpu/each.hpp"
#include "cpu/gather.hpp"
#include "cpu/map.hpp"
#include "cpu/pixels.hpp"
#include "jobs/steps.hpp"

namespace pixmill {

template <class Op>
void run_on_cpu(const Steps<Op>& job) {
  job.op.steps([](const auto&... steps) { (run_on_cpu(steps), ...); });
}

}  // namespace pixmill

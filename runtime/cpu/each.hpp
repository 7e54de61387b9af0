#pragma once

#include "jobs/each.hpp"

namespace pixmill {

template <class Op>
void run_on_cpu(const Each<Op>& job) {
  for (int i = 0; i < job.op.count(); ++i) job.op(i);
}

}  // namespace pixmill

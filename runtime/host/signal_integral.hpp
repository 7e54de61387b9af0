#pragma once

#include "jobs/running_sum.hpp"
#include "ops/signal_integral.hpp"

namespace pixmill {

inline void signal_integral_scratch(const Length& length, Pointer<std::size_t> bytes) {
  *bytes.data = RunningSum<WrappingSum>::scratch_bytes(static_cast<Index>(length.count));
}

}  // namespace pixmill

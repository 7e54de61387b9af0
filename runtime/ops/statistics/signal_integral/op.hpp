#pragma once

#include "nppdefs.h"
#include "ops/statistics/signal_integral/job.hpp"

namespace pixmill {

struct WrappingSum {
  using Element = Npp32s;
  using Number = Npp32u;
};

inline void signal_integral_scratch(const Length& length, Pointer<std::size_t> bytes) {
  *bytes.data = SignalIntegralJob<WrappingSum>::scratch_bytes(static_cast<Index>(length.count));
}

}  // namespace pixmill

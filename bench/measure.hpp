// Times one case. docs/performance.md gives the method.
#pragma once

#include "harness/staged.hpp"

namespace bench {

struct Timing {
  double microseconds;
  double host_microseconds;  // to queue a call
};

// Each input read once and each output written once; an AC4 destination is also read.
std::size_t bytes_moved(const harness::Case& call);

// Throws if the call is refused.
Timing time_calls(const harness::Case& call, harness::Backend backend,
                  harness::Placement placement);

// Of a plain copy that moves as many bytes.
double time_copy(std::size_t bytes, const harness::Memory& memory);

}  // namespace bench

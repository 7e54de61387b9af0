// The part of the standard library that ops use, for NVRTC, which has none. It compiles in a
// fraction of the time that a whole one would. An op that needs more runs as its own call.
#pragma once

#ifdef __CUDACC_RTC__
#include "fusion/kernel/standard/containers.hpp"
#include "fusion/kernel/standard/numbers.hpp"
#include "fusion/kernel/standard/traits.hpp"
#endif

// How an image is cut into tiles, and about how many microseconds calls take, fused or alone.
#pragma once

#include "fusion/schedule.hpp"

namespace pixmill::fusion {

struct Grid {
  Tiling tiling;
  unsigned blocks;  // for each frame
};

// `resident_warps` fit a multiprocessor at once.
Grid grid_of(const Schedule& schedule, int multiprocessors, int resident_warps);

double time_alone(const Chain& chain, int call);
double time_fused(const Chain& chain, const Schedule& schedule);

}  // namespace pixmill::fusion

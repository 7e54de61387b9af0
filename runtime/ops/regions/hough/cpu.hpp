// A thread takes whole angles, so no two vote in one row.
#pragma once

#include <vector>

#include "ops/regions/hough/votes.hpp"
#include "skeletons/passes/cpu.hpp"

namespace pixmill::regions {

inline void run_on_cpu(const HoughVotes& job) {
  const HoughSpace& space = job.space;
  std::vector<NppiPoint32f> features;
  for (int y = 0; y < space.size.height; ++y) {
    for (int x = 0; x < space.size.width; ++x) {
      if (job.image.row(y)[x] >= HoughSpace::least_feature)
        features.push_back(space.from_centre(x, y));
    }
  }
  cpu::for_rows(space.angles, 4 * std::ssize(features), [&](int angle) {
    const NppiPoint32f normal = space.normal(angle);
    for (const NppiPoint32f point : features) ++space.cell(angle, space.bin_of(point, normal));
  });
}

}  // namespace pixmill::regions

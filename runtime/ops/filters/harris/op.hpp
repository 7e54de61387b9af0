#pragma once

#include <cmath>

#include "core/scratch.hpp"
#include "ops/filters/harris/job.hpp"

namespace pixmill {

struct Harris {
  float k, scale;

  PIXMILL_SHARED float operator()(Products sums) const {
    const float trace = sums.xx + sums.yy;
    const float determinant = std::fma(sums.xx, sums.yy, -(sums.xy * sums.xy));
    return std::fma(-k, trace * trace, determinant) * scale;
  }
};

// It needs none, but an allocation of no bytes would give the caller a null pointer.
inline void harris_scratch_size(const Roi& roi, Pointer<int> bytes) {
  answer_size(roi, 0, 1, bytes);
}

}  // namespace pixmill

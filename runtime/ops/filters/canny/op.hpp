#pragma once

#include <cmath>

#include "core/rounding.hpp"
#include "core/scratch.hpp"
#include "ops/filters/canny/job.hpp"

namespace pixmill {

template <int Channels>
struct Canny {
  static constexpr int channels = Channels;

  float low, high;
  bool is_euclidean;
  bool marks_all = false;
  bool swaps_diagonals = false;

  Canny(Value<Npp16s> low_threshold, Value<Npp16s> high_threshold, Value<NppiNorm> norm)
      // A flat patch is no ridge, however low the threshold.
      : low(greater<float>(low_threshold.value, 1)),
        high(greater<float>(high_threshold.value, 1)),
        is_euclidean(norm.value == nppiNormL2) {
    if (low_threshold.value < 0 || low_threshold.value > high_threshold.value) {
      fail(NPP_BAD_ARGUMENT_ERROR, "%s = %d must lie from 0 to %s = %d", low_threshold.name,
           low_threshold.value, high_threshold.name, high_threshold.value);
    }
    if (norm.value != nppiNormL1 && norm.value != nppiNormL2) {
      fail(NPP_BAD_ARGUMENT_ERROR, "%s = %d is neither L1 nor L2", norm.name, norm.value);
    }
  }

  // The three ways in which NPP departs from Canny's method.
  void imitate_npp(Npp16s low_threshold, NppiDifferentialKernel kernel) {
    low = high = low_threshold;
    marks_all = low_threshold == 0;
    swaps_diagonals = kernel == NPP_FILTER_SCHARR;
  }

  PIXMILL_SHARED float magnitude(Slope s) const {
    const float square = std::fma(s.x, s.x, s.y * s.y);
    // A root that is only close leaves two whole numbers, of which one step picks the right one.
    constexpr float to_whole = 0x1p23F;
    const float nearest = rough_root(square) + to_whole - to_whole;
    const float root = nearest - unit_interval(std::fma(nearest, nearest, -square));
    return is_euclidean ? root : std::abs(s.x) + std::abs(s.y);
  }

  // Compares a pixel with its two neighbours along its slope, to the nearest 45 degrees.
  PIXMILL_SHARED bool is_ridge(Slope s, Magnitudes above, Magnitudes level,
                               Magnitudes below) const {
    constexpr float tan_22_5 = 0.41421356F;
    const bool leans_right = (s.x * s.y > 0) != swaps_diagonals;
    float rival =
        larger(leans_right ? above.left : above.right, leans_right ? below.right : below.left);
    const float upright = larger(above.own, below.own);
    const float sideways = larger(level.left, level.right);
    rival = std::abs(s.x) <= tan_22_5 * std::abs(s.y) ? upright : rival;
    rival = std::abs(s.y) <= tan_22_5 * std::abs(s.x) ? sideways : rival;
    return level.own >= larger(rival, low) || marks_all;
  }

 private:
  // One instruction on either back end.
  PIXMILL_SHARED static float larger(float a, float b) {
#ifdef __CUDA_ARCH__
    return fmaxf(a, b);
#else
    return greater(a, b);
#endif
  }

  PIXMILL_SHARED static float rough_root(float square) {
#ifdef __CUDA_ARCH__
    float root;
    asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(root) : "f"(square));
    return root;
#else
    return std::sqrt(square);
#endif
  }
};

inline void canny_scratch_size(const Roi& roi, Pointer<int> bytes) {
  answer_size(roi, EdgeBits::row_bytes(roi.size.width), alignof(EdgeBits::Row), bytes);
}

}  // namespace pixmill

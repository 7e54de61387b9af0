// One float for each channel of each pair of images, from windows at several scales.
//
// A measure has `levels` scales. The first is the source shrunk by `first_factor(size)`, and each
// other is the one before, filtered with its `taps` and halved. `score(window, level)` rates each
// window that is centred `margin` or more from the edge, and the result is the product of each
// level's `factor(means, level)`.
#pragma once

#include "ops/statistics/similarity/scales.hpp"

namespace pixmill {

template <class Measure>
struct SimilarityBy {
  ImagePairs<Npp8u> pairs;
  int channels;

  PIXMILL_SHARED Pyramid<Measure> pyramid(int index, int channel) const {
    return {pairs[index], channel, channels};
  }

  PIXMILL_SHARED void finish(int index, int channel, double result) const {
    pairs.results[Index{index} * channels + channel] = static_cast<float>(result);
  }
};

template <class Op>
struct SimilarityJob : SimilarityBy<typename Op::Measure> {
  using Measure = typename Op::Measure;

  template <class... Operands>
  explicit SimilarityJob(const Roi& roi, const Operands&... operands)
      : SimilarityBy<Measure>{{roi, operands...}, Op::channels} {
    if (is_too_small(roi.size)) {
      fail(NPP_SIZE_ERROR, "%s = %dx%d, but %d scales need sides of at least %d", roi.name,
           roi.size.width, roi.size.height, Measure::levels, Measure::least_side);
    }
  }

  // A batch's own sizes are not checked, so those that are too small have room too.
  static std::size_t scratch_bytes(NppiSize size) {
    if (Measure::margin > 0 && is_too_small(size)) return 1;
    const Index bytes = Pyramid<Measure>::bytes_for(Pyramid<Measure>::top(size));
    return Op::channels * bytes + ImagePair<Npp8u>::slack;
  }

 private:
  static bool is_too_small(NppiSize size) {
    return lesser(size.width, size.height) < Measure::least_side;
  }
};

}  // namespace pixmill

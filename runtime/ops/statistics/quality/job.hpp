// One float for each channel of each pair of images, from sums over its pixels.
//
// An op has `Sums`, `add(sums, values, origin)`, where the origin is the pair's first pixel, and
// `result(sums, origin, pixels)`. The size alone decides the order of the sums: it gives the number
// of parts, whose threads share the values as gpu/every_value.cuh says.
#pragma once

#include "core/row_runs.hpp"
#include "ops/statistics/image_pairs.hpp"

namespace pixmill {

template <class Op>
struct QualityJob {
  using Source = typename Op::Source;
  using Pair = ImagePair<Source>;
  using Sums = typename Op::Sums;
  using Runs = RowRuns<Source, Op::channels>;
  static constexpr int computed = lesser(Op::channels, 3);
  static constexpr int threads = 512;
  static constexpr int most_parts = 128;

  ImagePairs<Source> pairs;

  template <class... Operands>
  explicit QualityJob(const Roi& roi, const Operands&... operands) : pairs(roi, operands...) {}

  // Any more would need more scratch than NPP asks for. A single part needs none.
  PIXMILL_SHARED static int parts_of(NppiSize size) {
    const Index by_area = Index{size.width} * size.height / (16 * threads);
    return static_cast<int>(
        clamped<Index>(lesser<Index>(by_area, size.height / 10), 1, most_parts));
  }

  static std::size_t scratch_bytes(NppiSize size) {
    const int parts = parts_of(size);
    return parts == 1 ? 1 : parts * computed * sizeof(Sums) + Pair::slack;
  }

  PIXMILL_SHARED static Sums& partial(const Pair& pair, int part, int channel) {
    return reinterpret_cast<Sums*>(pair.aligned_scratch())[part * computed + channel];
  }

  PIXMILL_SHARED static Pixel<Source, 2> origin(const Pair& pair, int channel) {
    if (pair.size.width == 0 || pair.size.height == 0) return {};
    return {pair.images[0].data[channel], pair.images[1].data[channel]};
  }

  PIXMILL_SHARED void finish(const Pair& pair, int index, int channel, const Sums& sums) const {
    const double pixels = static_cast<double>(pair.size.width) * pair.size.height;
    pairs.results[Index{index} * computed + channel] =
        static_cast<float>(Op::result(sums, origin(pair, channel), pixels));
  }
};

}  // namespace pixmill

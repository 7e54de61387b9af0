// Counts each computed channel's values. The op is one channel's bins.
#pragma once

#include "core/operands.hpp"

namespace pixmill {

template <class Op>
struct HistogramJob {
  using Source = typename Op::Source;

  View<const Source> source;
  NppiSize size;
  Layout layout;
  Op bins[4];  // Those of other channels are empty.

  template <class... Operands>
  HistogramJob(const Roi& roi, const Image<const Source>& image, const Operands&... operands)
      : source(image.view(roi.size.width)), size(roi.size), layout(image.layout) {
    for (int c = 0; c < layout.computed; ++c) bins[c] = Op(c, operands...);
  }

  static std::size_t scratch_bytes(NppiSize /*size*/, PerChannel<int> level_counts) {
    return Op::scratch_bytes(level_counts);
  }

  bool takes_frames() const {
    return requires { Op::takes_frames; };
  }

  PIXMILL_SHARED Npp32s* counts(int channel) const {
    if constexpr (requires { Op::takes_frames; }) {
      return FramePointer<Npp32s>{bins[channel].counts, bins[channel].counts_stride}.get();
    } else {
      return bins[channel].counts;
    }
  }

  int most_bins() const {
    int most = 0;
    for (const Op& own : bins) most = greater(most, own.size);
    return most;
  }
};

}  // namespace pixmill

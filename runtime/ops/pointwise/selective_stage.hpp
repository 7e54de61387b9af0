// Copy and Set under a mask, as a stage of a fused kernel.
#pragma once

#include "core/recorder.hpp"
#include "ops/pointwise/selective.hpp"
#include "skeletons/steps/job.hpp"

namespace pixmill::fusion {

template <class T>
struct MaskedStage {
  ChannelValues<T> values;

  // A copy's source comes before its destination.
  template <int Pixels, int Channels, int Computed, class Block>
  PIXMILL_SHARED auto start(Block /*block*/) const {
    return [this](Place /*at*/, const auto& mask, const auto& old, auto&... segments) {
      constexpr int last = sizeof...(segments) - 1;
      PIXMILL_UNROLLED
      for (int i = 0; i < Pixels * Channels; ++i) {
        const T value = last > 0 ? nth<0>(segments...).bits[i] : values[Channel{i % Channels}];
        const bool is_set = i % Channels < Computed && mask.bits[i / Channels] != 0;
        nth<last>(segments...).bits[i] = is_set ? value : old.bits[i];
      }
    };
  }
};

#ifndef __CUDACC__
template <class T, bool Copies>
void describe(const Steps<InWordsIfNarrow<Selective<T, Copies, true>>>& job, Recorder& recorder) {
  const auto& op = job.op.elements();
  const auto [channels, computed] = op.layout();
  const NppiSize size = recorder.roi;
  recorder.add_stage(MaskedStage<T>{op.values()}, size, 2 + 2 * channels, {channels, computed});
  recorder.read({op.mask(), size, 1});
  recorder.read({op.destination, size, channels});
  if (Copies) recorder.read({op.source(), size, channels});
  recorder.write({op.destination, size, channels});
}
#endif

}  // namespace pixmill::fusion

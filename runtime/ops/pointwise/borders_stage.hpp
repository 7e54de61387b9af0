// Padding as a stage of a fused kernel.
#pragma once

#include "core/recorder.hpp"
#include "ops/pointwise/borders.hpp"
#include "skeletons/steps/job.hpp"

namespace pixmill::fusion {

template <class T>
struct PaddingStage {
  BorderFrame<T> frame;

  template <int Pixels, int Channels, int Rule, class Block>
  PIXMILL_SHARED auto start(Block /*block*/) const {
    return [this](Place at, const auto& fetch, auto& out) {
      BorderFrame<T> known = frame;
      known.beyond = Beyond{Rule};
      const NppiRect placed = frame.placed;
      const Index y = Index{clamped(at.y, 0, frame.size.height - 1)} - placed.y;
      const int row = known.inside(y, placed.height);
      PIXMILL_UNROLLED
      for (int i = 0; i < Pixels; ++i) {
        const Index x = Index{at.x} + i - placed.x;
        const int column = known.inside(x, placed.width);
        const auto pixel = fetch(column, row);
        const bool is_filled = known.beyond == Beyond::constant && (column != x || row != y);
        for (int c = 0; c < Channels; ++c)
          out.set(i * Channels + c, is_filled ? frame.values[Channel{c}] : pixel.bits[c]);
      }
    };
  }
};

#ifndef __CUDACC__
template <class T>
void describe(const Steps<CopyWithBorder<T>>& job, Recorder& recorder) {
  const BorderFrame<T>& frame = job.op.frame();
  const int channels = frame.layout.channels;
  recorder.add_stage(PaddingStage<T>{frame}, frame.size,
                     (frame.beyond == Beyond::wrap ? 60 : 10) + 3 * channels,
                     {channels, static_cast<int>(frame.beyond)});
  recorder.read_anywhere({frame.source, {frame.placed.width, frame.placed.height}, channels}, 1);
  recorder.write({frame.destination, frame.size, channels},
                 frame.layout.keeps_alpha() ? Writes::all_but_alpha : Writes::all);
}
#endif

}  // namespace pixmill::fusion

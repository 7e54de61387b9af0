// GradientVector as a stage of a fused kernel.
#pragma once

#include "ops/filters/gradient_vector.hpp"
#include "skeletons/neighbourhood/job.hpp"
#include "skeletons/stencil/stage.hpp"

namespace pixmill::fusion {

template <class Src, class Dst>
struct GradientStage {
  GradientVector<Src, Dst> op;

  // `Wanted` has a bit for each of x, y, magnitude and angle.
  template <int Pixels, int Wanted, class Block>
  PIXMILL_SHARED auto start(Block /*block*/) const {
    return [this]<class Window>(Place /*at*/, const Window& window, auto&... outs) {
      constexpr int xs = Wanted & 1;
      constexpr int ys = Wanted >> 1 & 1;
      constexpr int magnitudes = Wanted >> 2 & 1;
      PIXMILL_UNROLLED
      for (int i = 0; i < Pixels; ++i) {
        const auto value = this->steepest(window, i);
        if constexpr (xs != 0) nth<0>(outs...).set(i, truncate<Dst>(value.x));
        if constexpr (ys != 0) nth<xs>(outs...).set(i, truncate<Dst>(value.y));
        if constexpr (magnitudes != 0) nth<xs + ys>(outs...).set(i, op.magnitude(value));
        if constexpr (Wanted >> 3 != 0) nth<xs + ys + magnitudes>(outs...).set(i, op.angle(value));
      }
    };
  }

 private:
  template <class Window>
  PIXMILL_SHARED auto steepest(const Window& window, int pixel) const {
    typename GradientVector<Src, Dst>::Outcome best;
    PIXMILL_UNROLLED
    for (int c = 0; c < Window::channels; ++c) {
      const auto value = op.template gradient<Window::width>(
          [&](int x, int y) { return window.row(y)[(pixel + x) * Window::channels + c]; });
      if (c == 0 || value.square() > best.square()) best = value;
    }
    return best;
  }
};

#ifndef __CUDACC__
template <class Src, class Dst>
void describe(const Neighbourhood<GradientVector<Src, Dst>>& job, Recorder& recorder) {
  int wanted = 0;
  int bit = 0;
  job.op.each_destination([&](auto view) { wanted |= (view.data != nullptr ? 1 : 0) << bit++; });
  if (wanted == 0) return recorder.decline("it has no destination");
  recorder.add_stage(GradientStage<Src, Dst>{job.op}, job.size,
                     job.layout.channels * 2 * job.op.aperture.pixels() + 2 * wanted, {wanted});
  read_footprint<float>(recorder, job.source, job.op.aperture, job.size, Rows::widened);
  job.op.each_destination([&](auto view) {
    if (view.data != nullptr) recorder.write({view, job.size, 1});
  });
}
#endif

}  // namespace pixmill::fusion

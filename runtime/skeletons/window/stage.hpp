// An op on small squares as a stage of a fused kernel.
#pragma once

#include "skeletons/stencil/stage.hpp"
#include "skeletons/window/job.hpp"

namespace pixmill::fusion {

template <class Op, class In, int Side>
struct SquareStage {
  Op op;

  template <int Pixels, class Block>
  PIXMILL_SHARED auto start(Block /*block*/) const {
    return [this]<class Window, class Out>(Place /*at*/, const Window& window, Out& out) {
      PIXMILL_UNROLLED
      for (int i = 0; i < Out::count; ++i) {
        Square<In, Side> square;
        PIXMILL_UNROLLED
        for (int k = 0; k < Side * Side; ++k)
          square.values[k] = window.row(k / Side)[i + k % Side * Window::channels];
        out.set(i, op(square));
      }
    };
  }
};

#ifndef __CUDACC__
template <class Op, class In, class Out, int Side>
  requires fit_segments<In, Out>
void describe(const WindowJob<Op, In, Out, Side>& job, Recorder& recorder) {
  recorder.add_stage(SquareStage<Op, In, Side>{job.op.op()}, job.size,
                     job.layout.computed * 2 * Side * Side, {});
  read_footprint<In>(recorder, job.source, job.op.aperture, job.size, Rows::widened);
  recorder.write({job.op.destination(), job.size, job.layout.channels}, writes_of(job.layout));
}
#endif

}  // namespace pixmill::fusion

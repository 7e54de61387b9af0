// A small separable filter as a stage of a fused kernel.
#pragma once

#include "skeletons/line/job.hpp"
#include "skeletons/stencil/stage.hpp"

namespace pixmill::fusion {

template <class Op, class Sum>
struct LineStage {
  Op op;

  template <int Pixels, int LongerSide, class Block>
  PIXMILL_SHARED auto start(Block /*block*/) const {
    Pixel<Sum, LongerSide> weights{};
    if constexpr (!std::integral<Sum>) {
      weights =
          Block::template between_lanes<Sum, LongerSide>([this](int i) { return op.weight(i); });
    }
    return [=, this]<class Window, class Out>(Place /*at*/, const Window& window, Out& out) {
      constexpr int channels = Window::channels;
      const auto add = [&](Sum sum, Sum value, [[maybe_unused]] int tap) {
        if constexpr (std::integral<Sum>) {
          return sum + value;
        } else {
          return std::fma(value, weights[tap], sum);
        }
      };
      Pixel<Sum, Out::count> own{};
      PIXMILL_UNROLLED
      for (int i = 0; i < Out::count; ++i) {
        PIXMILL_UNROLLED
        for (int y = 0; y < Window::height; ++y) own[i] = add(own[i], window.row(y)[i], y);
      }
      const auto columns = Window::widened(own);
      const auto middles = Window::widened(window.row(Window::height / 2));
      PIXMILL_UNROLLED
      for (int i = 0; i < Out::count; ++i) {
        Sum sum{};
        PIXMILL_UNROLLED
        for (int x = 0; x < Window::width; ++x) sum = add(sum, columns[i + x * channels], x);
        out.set(
            i, finish_line(op, op.level(sum), [&] {
              return static_cast<typename Op::Source>(middles[i + Window::width / 2 * channels]);
            }));
      }
    };
  }
};

#ifndef __CUDACC__
template <class Op>
void describe(const Line<Op>& job, Recorder& recorder) {
  const Aperture aperture = aperture_of(job.op);
  const auto [width, height] = aperture.size;
  job.op.with_sum_type(Alone{}, [&]<class Sum>(Sum) {
    recorder.add_stage(LineStage<Op, Sum>{job.op}, job.size,
                       job.layout.computed * (width + height + 4), {greater(width, height)});
    read_footprint<Sum>(recorder, job.source, aperture, job.size, Rows::own_columns);
    recorder.write({job.destination, job.size, job.layout.channels}, writes_of(job.layout));
  });
}
#endif

}  // namespace pixmill::fusion

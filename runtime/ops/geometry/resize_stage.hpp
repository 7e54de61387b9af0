// A resize as a stage of a fused kernel.
#pragma once

#include "ops/geometry/resize.hpp"
#include "skeletons/sample/stage.hpp"

namespace pixmill::fusion {

template <class T, int Channels>
struct ScaleStage {
  ResizeAxis across, down;
  AnyFilter filter;

  template <int Pixels, int Size, class Block>
  PIXMILL_SHARED auto start(Block /*block*/) const {
    return [this](Place at, const auto& fetch, auto& out) {
      const int y = clamped(at.y, 0, down.count - 1);
      PIXMILL_UNROLLED
      for (int i = 0; i < Pixels; ++i) {
        const int x = clamped(at.x + i, 0, across.count - 1);
        out.set_pixel(i, with_access<T, Channels>(fetch, [&](auto access) {
                        return this->template sample<Size>(access, x, y);
                      }));
      }
    };
  }

 private:
  template <int Size, class Access>
  PIXMILL_SHARED Pixel<T, Channels> sample(Access access, int x, int y) const {
    if constexpr (Size == Averaging::size) {
      return ResizeFrame<T>{{}, {}, across, down}.average(access, {across, x}, {down, y});
    } else {
      return access.blend({across.last, down.last}, across.taps(filter.get<Size>(), x),
                          down.taps(filter.get<Size>(), y));
    }
  }
};

#ifndef __CUDACC__
template <class T, int Channels>
void describe(const Resize<Scale<T, Channels>>& job, Recorder& recorder) {
  if (job.op.count() > 1) return recorder.decline("it resizes planes");
  const ResizeFrame<T> frame = job.op.frame(0);
  ScaleStage<T, Channels> stage{frame.x, frame.y, {}};
  int taps = static_cast<int>(lesser((frame.x.scale + 1) * (frame.y.scale + 1), 1e6F));
  if (job.op.mode != NPPI_INTER_SUPER) {
    with_filter<true>(cheapest_mode<T>(job.op.mode, frame.x, frame.y),
                      [&](const auto& filter) { stage.filter.take(filter); });
    taps = stage.filter.size * stage.filter.size;
  }
  const NppiSize size{frame.x.count, frame.y.count};
  recorder.add_stage(stage, size, sampling_work(taps, Channels), {stage.filter.size});
  recorder.read_anywhere({frame.source, {frame.x.last + 1, frame.y.last + 1}, Channels}, taps);
  recorder.write({frame.destination, size, Channels},
                 job.op.keeps_alpha ? Writes::all_but_alpha : Writes::all);
}
#endif

}  // namespace pixmill::fusion

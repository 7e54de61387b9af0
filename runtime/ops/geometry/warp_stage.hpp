// A warp or a remap as a stage of a fused kernel.
#pragma once

#include "ops/geometry/warp.hpp"
#include "skeletons/sample/stage.hpp"

namespace pixmill::fusion {

template <class T, int Channels>
struct TransformStage {
  using Real = std::conditional_t<std::is_same_v<T, Npp64f>, double, float>;

  LocatorFor<T> locator;
  AnyFilter filter;

  // A remap's two maps come before its destination.
  template <int Pixels, int Size, class Block>
  PIXMILL_SHARED auto start(Block /*block*/) const {
    return [this](Place at, const auto& fetch, const auto& kept, auto&... segments) {
      constexpr bool has_maps = sizeof...(segments) > 1;
      const Sampling& plan = locator.sampling;
      const int y = clamped(at.y, 0, plan.area.height - 1);
      PIXMILL_UNROLLED
      for (int i = 0; i < Pixels; ++i) {
        const int x = clamped(at.x + i, 0, plan.area.width - 1);
        Position<Real> position[1];
        bool is_new = false;
        if constexpr (has_maps) {
          position[0] = {nth<0>(segments...).template get<Real>(i),
                         nth<1>(segments...).template get<Real>(i)};
          is_new = plan.written.holds(position[0]);
        } else {
          const NppiPoint pixel{plan.area.x + x, plan.area.y + y};
          locator.mapping().locate({pixel.x, pixel.y, 1, 1}, position);
          is_new = is_written(locator, 0, pixel, position[0]);
        }
        // Any pixel is sampled, and at a safe place, so that no branch holds the loads back.
        auto pixel = this->template sample<Size>(fetch, is_new ? position[0] : Position<Real>{});
        if (!is_new) pixel = kept(x, y).template pixel<T, Channels>(0);
        nth<sizeof...(segments) - 1>(segments...).set_pixel(i, pixel);
      }
    };
  }

 private:
  template <int Size, class Fetch>
  PIXMILL_SHARED Pixel<T, Channels> sample(const Fetch& fetch, Position<Real> position) const {
    Pixel<T, Channels> pixel;
    locator.sampling.with_window(filter.get<Size>(), position, [&](const auto& window) {
      pixel = with_access<T, Channels>(fetch, [&](auto access) {
        return access.blend(locator.sampling.last, window.across, window.down);
      });
    });
    return pixel;
  }
};

#ifndef __CUDACC__
template <class T, int Channels>
void describe(const Sample<Transform<T, Channels>>& job, Recorder& recorder) {
  const Transform<T, Channels>& op = job.op;
  if (op.planes() > 1) return recorder.decline("it moves planes");
  TransformStage<T, Channels> stage{op, {}};
  with_filter<Transform<T, Channels>::offers_lanczos>(
      op.sampling.mode, [&](const auto& filter) { stage.filter.take(filter); });
  const int taps = stage.filter.size * stage.filter.size;
  const NppiRect area = op.sampling.area;
  const NppiSize size{area.width, area.height};
  const Plane destination(op.destination(0, 0).at(Index{area.x} * Channels, area.y), size,
                          Channels);
  recorder.add_stage(stage, size, 12 + sampling_work(taps, Channels), {stage.filter.size});
  recorder.read_anywhere(
      {op.source(0, 0), {op.sampling.last.x + 1, op.sampling.last.y + 1}, Channels}, taps);
  recorder.read_kept(destination);
  for (const auto map : {op.x_map(), op.y_map()}) {
    if (map.data != nullptr) recorder.read({map.at(area.x, area.y), size, 1});
  }
  recorder.write(destination, op.keeps_alpha() ? Writes::all_but_alpha : Writes::all);
}
#endif

}  // namespace pixmill::fusion

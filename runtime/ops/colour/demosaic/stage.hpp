// Demosaicing as a stage of a fused kernel.
#pragma once

#include "core/recorder.hpp"
#include "ops/colour/demosaic/job.hpp"

namespace pixmill::fusion {

template <class Op, class T>
struct DemosaicStage {
  static constexpr int reach = 2;

  Mosaic<T> mosaic;
  T alpha;
  Op op;

  template <int Pixels, int Channels, int StartsGreen, class Block>
  PIXMILL_SHARED auto start(Block /*block*/) const {
    return [this](Place at, const auto& window, auto& out) {
      const auto row = [&](bool is_odd) {
        PIXMILL_UNROLLED
        for (int x = 0; x < Pixels; ++x) {
          const bool is_green = (StartsGreen != 0) == (x % 2 == (is_odd ? 1 : 0));
          const auto rgb = mosaic.rgb(op, is_green, is_odd, [&](int dx, int dy) {
            return static_cast<T>(window.row(reach + dy)[x + reach + dx]);
          });
          for (int c = 0; c < Channels; ++c) out.set(x * Channels + c, c < 3 ? rgb[c % 3] : alpha);
        }
      };
      at.y % 2 == 0 ? row(false) : row(true);
    };
  }
};

#ifndef __CUDACC__
template <class Op, class To>
void describe(const DemosaicJob<Op, To>& job, Recorder& recorder) {
  using T = typename To::Element;
  using Stage = DemosaicStage<Op, T>;
  const auto& [image, whole, origin, starts_green, starts_red] = job.mosaic;
  if (lesser(whole.width, whole.height) <= Stage::reach)
    return recorder.decline("its image is too small to mirror");
  recorder.add_stage(Stage{job.mosaic, job.alpha, job.op}, job.size, 26,
                     {To::format.channels, starts_green});
  const Border mirror{
      NPP_BORDER_MIRROR, {-origin.x, whole.width - origin.x}, {-origin.y, whole.height - origin.y}};
  recorder.read_window({image.at(origin.x, origin.y), job.size, 1},
                       Aperture::centred(2 * Stage::reach + 1), mirror,
                       typeid(Entry<T, decltype(+T{})>), Rows::widened);
  recorder.write({job.destination, job.size, To::format.channels});
  recorder.need_pairs();
}
#endif

}  // namespace pixmill::fusion

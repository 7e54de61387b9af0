// Resizes and warps as the stage of a pipeline that moves pixels.
#pragma once

#include "ops/geometry/resize_plan.hpp"
#include "ops/geometry/warp.hpp"
#include "skeletons/pipeline/sampled.hpp"

namespace pixmill {

template <class T, int Channels, int Computed>
struct ResizeStage : ScalePlan {
  using ScalePlan::ScalePlan;

  static bool keeps_alpha() { return Computed < Channels; }
  static void warn() {}
  PIXMILL_SHARED static bool can_crop(NppiRect crop, NppiSize of) { return overlaps(crop, of); }

  template <class Use>
  static void with_filter(NppiInterpolationMode mode, const Use& use) {
    if (mode == NPPI_INTER_SUPER) return use(Averaging{});
    pixmill::with_filter<true>(mode, use);
  }

  template <class Use>
  void with_filter(const Use& use) const {
    with_filter(cheapest_mode<T>(mode, x.axis, y.axis), use);
  }

  template <class Filter, class Fetch>
  PIXMILL_SHARED auto sample(const Filter& filter, const Fetch& fetch, int column, int row) const {
    const auto as_own = [&](int i, int j) { return same_bits<T>(fetch(i, j)); };
    const FetchAccess<T, Channels, decltype(as_own)> access{as_own,
                                                            {x.source_origin, y.source_origin}};
    const int i = column - x.destination_origin;
    const int j = row - y.destination_origin;
    const bool is_written = i >= 0 && j >= 0 && i < x.axis.count && j < y.axis.count;
    // Any pixel is sampled, and at a safe place, so that no branch holds the loads back.
    const int across = greater(lesser(i, x.axis.count - 1), 0);
    const int down = greater(lesser(j, y.axis.count - 1), 0);
    if constexpr (std::is_same_v<Filter, Averaging>) {
      const ResizeFrame<T> frame{{}, {}, x.axis, y.axis};
      return sampled<Computed>(frame.average(access, {x.axis, across}, {y.axis, down}), is_written);
    } else {
      return sampled<Computed>(access.blend({x.axis.last, y.axis.last}, x.axis.taps(filter, across),
                                            y.axis.taps(filter, down)),
                               is_written);
    }
  }
};

template <class T, int Channels, int Computed>
struct SampleStage : LocatorFor<T> {
  using LocatorFor<T>::LocatorFor;

  static bool keeps_alpha() { return Computed < Channels; }

  template <class Use>
  void with_filter(const Use& use) const {
    pixmill::with_filter<Transform<T, Channels>::offers_lanczos>(this->sampling.mode, use);
  }

  template <class Filter, class Fetch>
  PIXMILL_SHARED auto sample(const Filter& filter, const Fetch& fetch, int x, int y) const {
    const Sampling& plan = this->sampling;
    const NppiRect area = plan.area;
    auto result = sampled<Computed>(Pixel<T, Channels>{}, false);
    if (x < area.x || y < area.y || x - area.x >= area.width || y - area.y >= area.height)
      return result;
    PositionFor<T, Filter> position[1];
    this->locate(0, {.x = x, .y = y, .spacing = 1, .columns_left = 1}, position);
    if (!is_written(*this, 0, {x, y}, position[0])) return result;
    plan.with_window(filter, position[0], [&](const auto& window) {
      const auto as_own = [&](int i, int j) { return same_bits<T>(fetch(i, j)); };
      const FetchAccess<T, Channels, decltype(as_own)> access{as_own, {}};
      result = sampled<Computed>(access.blend(plan.last, window.across, window.down), true);
    });
    return result;
  }
};

}  // namespace pixmill

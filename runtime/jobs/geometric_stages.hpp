// Resizes and warps as the stage of a pipeline that moves pixels.
//
// Such a stage has a filter, and its `sample(filter, fetch, x, y)` works out one pixel of the
// destination from `fetch(column, row)`, which runs the stages before it.
#pragma once

#include "jobs/pointwise_stages.hpp"
#include "ops/scale_plan.hpp"
#include "ops/transform.hpp"

namespace pixmill {

// A pixel that the stage's own call would leave alone is zero.
template <class Value>
struct Sampled {
  Value pixel;
  bool is_written;
};

// Stands in for a filter where a pixel is the mean of those under it.
struct Averaging {
  static constexpr int size = 0;
};

// The access to an image that exists only as a function of its coordinates.
template <class T, int Channels, class Fetch>
struct FetchAccess {
  static constexpr int channels = Channels;
  const Fetch& fetch;
  NppiPoint origin;

  PIXMILL_SHARED static int row(View<const T> /*source*/, int first, int i, int last) {
    return clamped(first + i, 0, last);
  }

  PIXMILL_SHARED static NppiPoint tap(int row, int first, int i, int last) {
    return {clamped(first + i, 0, last), row};
  }

  PIXMILL_SHARED Pixel<T, Channels> load(NppiPoint at) const {
    return same_bits<T>(fetch(origin.x + at.x, origin.y + at.y));
  }

  template <int Size>
  PIXMILL_SHARED Pixel<T, Channels> blend(NppiPoint last, const Taps<Size>& across,
                                          const Taps<Size>& down) const {
    using Blend = Blend<T, Channels, Size>;
    typename Blend::Sums rows[Size];
    const auto blend_row = [&](int j) {
      const int y = row({}, down.first, j, last.y);
      rows[j] = Blend::across(
          across, [&](int i) { return Blend::enter(load(tap(y, across.first, i, last.x))); });
    };
    if constexpr (Size <= 2) {
      for (int j = 0; j < Size; ++j) blend_row(j);
    } else {
      // Unrolled, Lanczos would compile the earlier stages 36 times.
      PIXMILL_ROLLED
      for (int j = 0; j < Size; ++j) blend_row(j);
    }
    return Blend::down(down, rows);
  }
};

template <int Computed, class T, int Channels>
PIXMILL_SHARED Sampled<Pixel<T, Channels>> sampled(Pixel<T, Channels> pixel, bool is_written) {
  for (int c = 0; c < Channels; ++c) pixel[c] = is_written && c < Computed ? pixel[c] : T{};
  return {pixel, is_written};
}

// For a pipeline in which no pixel moves.
struct Unmoved {
  static bool keeps_alpha() { return false; }
  static void warn() {}

  template <class Use>
  static void with_filter(const Use& use) {
    use(Nearest{});
  }

  template <class Fetch>
  PIXMILL_SHARED static auto sample(Nearest /*filter*/, const Fetch& fetch, int x, int y) {
    return Sampled<decltype(fetch(x, y))>{fetch(x, y), true};
  }
};

template <class T, int Channels, int Computed>
struct ResizeStage : ScalePlan {
  using ScalePlan::ScalePlan;

  static bool keeps_alpha() { return Computed < Channels; }
  static void warn() {}

  template <class Use>
  static void with_filter(NppiInterpolationMode mode, const Use& use) {
    if (mode == NPPI_INTER_SUPER) return use(Averaging{});
    pixmill::with_filter<true>(mode, use);
  }

  template <class Use>
  void with_filter(const Use& use) const {
    // Whole steps give a linear filter's second tap no weight, and no integer is NaN.
    const auto steps_whole = [](const ResizeAxis& axis) {
      return std::floor(axis.scale) == axis.scale && std::floor(axis.offset) == axis.offset;
    };
    const bool picks = std::integral<T> && steps_whole(x.axis) && steps_whole(y.axis);
    with_filter(picks && mode == NPPI_INTER_LINEAR ? NPPI_INTER_NN : mode, use);
  }

  template <class Filter, class Fetch>
  PIXMILL_SHARED auto sample(const Filter& filter, const Fetch& fetch, int column, int row) const {
    const FetchAccess<T, Channels, Fetch> access{fetch, {x.source_origin, y.source_origin}};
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
    if (!plan.written.holds(position[0])) return result;
    plan.with_window(filter, position[0], [&](const auto& window) {
      const FetchAccess<T, Channels, Fetch> access{fetch, {}};
      result = sampled<Computed>(access.blend(plan.last, window.across, window.down), true);
    });
    return result;
  }
};

}  // namespace pixmill

// Smoothing that keeps edges. Both ops sum differences from the window's own pixel, so that a flat
// area stays as it is and a small spread round a large mean keeps its digits.
#pragma once

#include "core/aperture.hpp"
#include "core/elementary.hpp"
#include "core/status.hpp"

namespace pixmill {

// Takes `Count` items through the steps. A CPU overlaps few items' long chains of instructions, so
// there each step has a loop of its own.
template <int Count, class... Step>
PIXMILL_SHARED void in_steps(const Step&... step) {
#ifdef __CUDACC__
  for (int k = 0; k < Count; ++k) (step(k), ...);
#else
  const auto take_all = [](const auto& one_step) {
#pragma GCC unroll 2
    for (int k = 0; k < Count; ++k) one_step(k);
  };
  (take_all(step), ...);
#endif
}

template <class T>
class Bilateral {
 public:
  using Source = T;
  using Outcome = float;
  static constexpr bool takes_pixels = false;
  static constexpr bool takes_frames = true;

  Aperture aperture;

  Bilateral(const Roi& roi, const Image<T>& to, Value<int> radius, Value<int> step,
            Value<float> value_variance, Value<float> position_variance)
      : aperture{},
        destination_(to.view(roi.size.width)),
        step_(step.value),
        value_falloff_(falloff(value_variance)),
        position_falloff_(falloff(position_variance)) {
    if (step_ <= 0) fail(NPP_STEP_ERROR, "%s = %d is not positive", step.name, step_);
    if (const int most = Aperture::longest_side / 2 / step_;
        radius.value <= 0 || radius.value > most) {
      fail(NPP_MASK_SIZE_ERROR, "%s = %d is not from 1 to %d", radius.name, radius.value, most);
    }
    aperture = Aperture::centred(2 * radius.value * step_ + 1);
  }

  template <int Count, class Pixels>
  PIXMILL_SHARED void compute(float (&values)[Count], int /*channels*/, Pixels pixels) const {
    const int middle = -aperture.corner.x;
    float weights[Count]{}, changes[Count]{};
    for (int k = 0; k < Count; ++k) values[k] = pixels(k, middle, middle);
    aperture.sweep(step_, [&](int x, int y) {
      const int distance = (x - middle) * (x - middle) + (y - middle) * (y - middle);
      const float by_position = position_falloff_ * static_cast<float>(distance);
      float change[Count], share[Count];
      in_steps<Count>(
          [&](int k) {
            change[k] = pixels(k, x, y) - values[k];
            share[k] = unit_interval(std::fma(change[k] * value_falloff_, change[k], by_position));
          },
          [&](int k) {
            const float weight = faded(share[k]);
            weights[k] += weight;
            changes[k] = std::fma(weight, change[k], changes[k]);
          });
    });
    for (int k = 0; k < Count; ++k) values[k] += changes[k] / weights[k];
  }

  PIXMILL_SHARED void store(int x, int y, int /*channel*/, float value) const {
    destination_.row(y)[x] = truncate<T>(value);
  }

 private:
  // The least weight is 1 halved so often.
  static constexpr float halvings = 125;

  static float falloff(Value<float> variance) {
    if (!(variance.value > 0)) {
      fail(NPP_BAD_ARGUMENT_ERROR, "%s = %g is not positive", variance.name, variance.value);
    }
    return lesser(std::numbers::log2e_v<float> / 2 / halvings / variance.value, highest<float>);
  }

  // 2^(−halvings · share) within 3e-6, in a third of the instructions of elementary::exp.
  PIXMILL_SHARED static float faded(float share) {
    const float biased = std::fma(share, -halvings, 0x1.8p23F);
    const float rest = std::fma(share, -halvings, 0x1.8p23F - biased);
    float power = 9.5828535e-3F;
#ifndef __CUDACC__
#pragma GCC unroll 4
#endif
    for (const float coefficient : {5.5906426e-2F, 2.4024099e-1F, 6.9312419e-1F, 1.0F}) {
      power = std::fma(power, rest, coefficient);
    }
    return std::bit_cast<float>(std::bit_cast<Npp32u>(power) +
                                (std::bit_cast<Npp32u>(biased) << 23));
  }

  View<T> destination_;
  int step_;
  float value_falloff_, position_falloff_;
};

template <class T>
class Wiener {
 public:
  using Source = T;
  struct Outcome {
    float pixel, sum, squares;
  };
  static constexpr bool takes_pixels = false;
  static constexpr bool takes_frames = true;

  Aperture aperture;

  Wiener(const Roi& roi, const Image<T>& to, Value<NppiSize> size, Value<NppiPoint> anchor,
         PerChannel<float> noise)
      : aperture(
            Aperture::anchored(size, NPP_SIZE_ERROR, anchor, NPP_OUT_OFF_RANGE_ERROR).turned()),
        destination_(to.view(roi.size.width)),
        share_(1 / static_cast<float>(aperture.pixels())) {
    constexpr float white = std::integral<T> ? highest<T> : 1;
    for (int c = 0; c < to.layout.computed; ++c) {
      if (!(noise[c] >= 0 && noise[c] <= 1)) {
        fail(NPP_OUT_OFF_RANGE_ERROR, "%s[%d] = %g is not from 0 to 1", noise.name, c, noise[c]);
      }
      noise_.set(c, noise[c] * white * white);
    }
  }

  template <int Count, class Pixels>
  PIXMILL_SHARED void compute(Outcome (&values)[Count], int /*channels*/, Pixels pixels) const {
    for (int k = 0; k < Count; ++k)
      values[k] = {pixels(k, -aperture.corner.x, -aperture.corner.y), 0, 0};
    aperture.sweep(1, [&](int x, int y) {
      for (int k = 0; k < Count; ++k) {
        const float change = pixels(k, x, y) - values[k].pixel;
        values[k].sum += change;
        values[k].squares = std::fma(change, change, values[k].squares);
      }
    });
  }

  PIXMILL_SHARED void store(int x, int y, int channel, const Outcome& value) const {
    const float to_mean = value.sum * share_;
    const float variance = std::fma(-to_mean, to_mean, value.squares * share_);
    const float noise = noise_[Channel{channel}];
    const float smoothing = variance > noise ? noise / variance : 1;
    destination_.row(y)[x] =
        truncate<T>(noise == 0 ? variance : std::fma(smoothing, to_mean, value.pixel));
  }

 private:
  View<T> destination_;
  float share_;
  ChannelValues<float> noise_;
};

}  // namespace pixmill

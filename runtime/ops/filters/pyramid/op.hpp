// A layer of a Gaussian pyramid from its neighbour.
#pragma once

#include "core/aperture.hpp"
#include "core/rounding.hpp"
#include "core/status.hpp"

namespace pixmill {

inline float checked_rate(Value<float> rate) {
  if (!(rate.value > 1 && rate.value <= 10)) {
    fail(NPP_BAD_ARGUMENT_ERROR, "%s = %g is not above 1 and at most 10", rate.name, rate.value);
  }
  return rate.value;
}

struct LayerFilter {
  const float* weights;
  int taps;
  float rate;
};

// Along one axis, the source pixels and weights for a pixel of the smaller layer. Between two
// source pixels it blends their windows.
class Shrinking {
 public:
  PIXMILL_SHARED Shrinking(const LayerFilter& filter, int pixel) : filter_(filter) {
    const float position = static_cast<float>(pixel) * filter.rate;
    first_ = truncate<int>(position) - filter.taps / 2;
    fraction_ = position - std::floor(position);
  }

  PIXMILL_SHARED int count() const { return filter_.taps + (fraction_ > 0 ? 1 : 0); }
  PIXMILL_SHARED int source(int i) const { return first_ + i; }

  PIXMILL_SHARED float weight(int i) const {
    if (fraction_ == 0) return filter_.weights[i];
    const float own = i < filter_.taps ? filter_.weights[i] : 0;
    return std::fma(fraction_, (i > 0 ? filter_.weights[i - 1] : 0) - own, own);
  }

 private:
  const LayerFilter& filter_;
  int first_;
  float fraction_;
};

// The same for the larger layer, in which each source pixel is repeated.
class Growing {
 public:
  PIXMILL_SHARED Growing(const LayerFilter& filter, int pixel)
      : filter_(filter), first_(pixel - filter.taps / 2) {}

  PIXMILL_SHARED int count() const { return filter_.taps; }
  PIXMILL_SHARED float weight(int i) const { return filter_.weights[i]; }

  PIXMILL_SHARED int source(int i) const {
    return static_cast<int>(std::floor(divide(static_cast<float>(first_ + i), filter_.rate)));
  }

 private:
  const LayerFilter& filter_;
  int first_;
};

template <class T, class Taps>
class PyramidLayer {
 public:
  using Element = T;
  static constexpr bool shrinks = std::same_as<Taps, Shrinking>;

  PyramidLayer(Value<float> rate, Value<int> taps, Pointer<const float> weights)
      : filter_{weights.data, Aperture::centred(taps).size.width, checked_rate(rate)},
        blends_(shrinks && rate.value != std::floor(rate.value)) {
    // With more, a tile at the highest rate would outgrow the smallest GPU's shared memory.
    constexpr int most_taps = 101;
    if (taps.value > most_taps) {
      fail(NPP_MASK_SIZE_ERROR, "%s = %d is more than %d", taps.name, taps.value, most_taps);
    }
  }

  PIXMILL_SHARED Taps taps_of(int pixel) const { return {filter_, pixel}; }
  PIXMILL_SHARED int most_taps() const { return filter_.taps + (blends_ ? 1 : 0); }

  // Whether each pixel's taps are the filter's own, two source pixels on from the last one's.
  bool halves(NppiSize size) const {
    constexpr int exact_in_float = 1 << 24;
    return shrinks && filter_.rate == 2 && greater(size.width, size.height) <= exact_in_float;
  }

  // At most, for so many neighbouring pixels of a row. Far along it, positions are rounded.
  int source_pixels(int pixels, int row_width) const {
    const float rate = shrinks ? filter_.rate : 1;
    return static_cast<int>(static_cast<float>(pixels + (row_width >> 22)) * rate) + most_taps();
  }

 private:
  LayerFilter filter_;
  bool blends_;
};

// Calls `side(pixels, rate)` for the width and the height.
template <class Side>
NppiSize layer_size(Value<int> width, Value<int> height, Value<float> rate, Side side) {
  for (const Value<int>& given : {width, height}) {
    if (given.value <= 0) fail(NPP_SIZE_ERROR, "%s = %d is not positive", given.name, given.value);
  }
  return {side(width.value, checked_rate(rate)), side(height.value, rate.value)};
}

inline void smaller_layer(Value<int> width, Value<int> height, Pointer<NppiSize> size,
                          Value<float> rate) {
  *size.data = layer_size(width, height, rate, [](int pixels, float rate) {
    return greater(1,
                   lesser(truncate<int>(std::ceil(static_cast<float>(pixels) / rate)), pixels - 1));
  });
}

inline void larger_layer(Value<int> width, Value<int> height, Pointer<NppiSize> least,
                         Pointer<NppiSize> most, Value<float> rate) {
  const auto grown = [](int pixels, int spans, float rate) {
    return greater(truncate<int>(static_cast<float>(spans) * rate),
                   saturate<int>(Index{pixels} + 1));
  };
  *least.data = layer_size(width, height, rate, [&](int pixels, float rate) {
    return pixels == 1 ? 1 : grown(pixels, pixels - 1, rate);
  });
  *most.data = layer_size(width, height, rate,
                          [&](int pixels, float rate) { return grown(pixels, pixels, rate); });
}

}  // namespace pixmill

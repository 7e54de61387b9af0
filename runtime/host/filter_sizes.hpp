// The sizes that filters are asked for.
#pragma once

#include "ops/pyramid.hpp"
#include "ops/unsharp.hpp"

namespace pixmill {

// These filters use no scratch, but their callers allocate what they are told.
inline constexpr int token_scratch_bytes = 4;

inline void box_scratch(const Roi& /*roi*/, Value<int> channels, Pointer<int> bytes) {
  if (channels.value != 1 && channels.value != 3 && channels.value != 4) {
    fail(NPP_BAD_ARGUMENT_ERROR, "%s = %d is not 1, 3 or 4", channels.name, channels.value);
  }
  *bytes.data = token_scratch_bytes;
}

inline void unsharp_scratch(Value<float> radius, Value<float> sigma, Pointer<int> bytes) {
  unsharp_radius<float>(radius, sigma);
  *bytes.data = token_scratch_bytes;
}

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

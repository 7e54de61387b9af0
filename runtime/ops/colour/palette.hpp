// Look-ups by a pixel's low bits in tables of the caller's.
#pragma once

#include <utility>

#include "core/rounding.hpp"
#include "core/status.hpp"
#include "skeletons/pixels/job.hpp"

namespace pixmill {

template <class T>
unsigned palette_mask(Value<int> bits) {
  constexpr int most = 8 * sizeof(T);
  if (bits.value < 1 || bits.value > most) {
    fail(NPP_LUT_PALETTE_BITSIZE_ERROR, "%s = %d is not from 1 to %d", bits.name, bits.value, most);
  }
  return (1U << bits.value) - 1;
}

// One channel picks a colour of N.
template <class In, class Out, int N>
struct Palette {
  const Out* table;
  unsigned mask;

  Palette(Pointer<const Out> table, Value<int> bits)
      : table(table.data), mask(palette_mask<In>(bits)) {}

  PIXMILL_SHARED Pixel<Out, N> operator()(Pixel<In, 1> index) const {
    const Out* entry = table + std::size_t{index[0] & mask} * N;
    Pixel<Out, N> colour;
    for (int c = 0; c < N; ++c) colour[c] = entry[c];
    return colour;
  }
};

// Each channel has its own table.
template <class T, int N>
struct ChannelPalettes {
  const T* palettes[N];
  unsigned mask;

  ChannelPalettes(PerChannel<const T*> given, Value<int> bits) : mask(palette_mask<T>(bits)) {
    for (int c = 0; c < N; ++c) palettes[c] = given[c];
  }

  PIXMILL_SHARED Pixel<T, N> operator()(Pixel<T, N> pixel) const {
    for (int c = 0; c < N; ++c) pixel[c] = palettes[c][pixel[c] & mask];
    return pixel;
  }
};

// The destination's format reverses the channels. NPP's 8u tables go with the source's channels
// and its 16u tables with the destination's.
template <class T>
struct SwappingPalettes : ChannelPalettes<T, 3> {
  Alpha alpha;

  SwappingPalettes(Value<int> given, PerChannel<const T*> tables, Value<int> bits)
      : ChannelPalettes<T, 3>(tables, bits),
        alpha{static_cast<Npp32u>(given.value), given.value >= 0 && given.value <= highest<T>} {
    if constexpr (sizeof(T) == 2) std::swap(this->palettes[0], this->palettes[2]);
  }
};

}  // namespace pixmill

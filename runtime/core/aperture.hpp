// The pixels that a filter looks at, from each kind of argument list.
#pragma once

#include "core/bordered.hpp"

namespace pixmill {

enum class Along { row, column };
inline constexpr Along along_row = Along::row;
inline constexpr Along along_column = Along::column;

// The side of a square mask. Fails for any other shape, and above `largest`.
int side_of(Value<NppiMaskSize> mask, int largest);

struct Aperture {
  // The time and memory of a call grow with its mask, however small its image is.
  static constexpr int longest_side = 4095;  // of a square; no mask has more pixels
  static constexpr int longest_line = 65535;

  NppiSize size;
  NppiPoint corner;  // its top left, from the pixel that it is for

  // The anchor is that pixel's place in the window.
  static Aperture anchored(Value<NppiSize> size, NppStatus bad_size, Value<NppiPoint> anchor,
                           NppStatus bad_anchor);
  static Aperture anchored(Value<int> size, NppStatus bad_size, Value<int> anchor,
                           NppStatus bad_anchor, Along along);
  static Aperture centred(int side) { return {{side, side}, {-side / 2, -side / 2}}; }
  // Fails unless the count is odd and positive.
  static Aperture centred(Value<int> taps);

  // Half round, as a convolution's is.
  Aperture turned() const {
    return {size, {1 - size.width - corner.x, 1 - size.height - corner.y}};
  }
  PIXMILL_SHARED int pixels() const { return size.width * size.height; }

  // Calls `visit(x, y)` for each `step`th pixel, column by column. The GPU unrolls short columns,
  // so that the windows of several rows can share their loads.
  template <class Visit>
  PIXMILL_SHARED void sweep(int step, Visit visit) const {
#ifdef __CUDA_ARCH__
    if (step == 1 && size.height == 3) return sweep_unrolled<3>(visit);
    if (step == 1 && size.height == 5) return sweep_unrolled<5>(visit);
#endif
    PIXMILL_ROLLED
    for (int x = 0; x < size.width; x += step) {
      PIXMILL_ROLLED
      for (int y = 0; y < size.height; y += step) visit(x, y);
    }
  }

 private:
  template <int Height, class Visit>
  PIXMILL_SHARED void sweep_unrolled(Visit visit) const {
    PIXMILL_ROLLED
    for (int x = 0; x < size.width; ++x) {
      for (int y = 0; y < Height; ++y) visit(x, y);
    }
  }
};

}  // namespace pixmill

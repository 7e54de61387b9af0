// Video's YCbCr to RGB by the standards' own coefficients, rounded to nearest.
#pragma once

#include "ops/colour/luma_chroma.hpp"

namespace pixmill {

// `red` and `blue` are their shares of luma.
constexpr Decoding standard_decoding(double red, double blue, bool is_limited) {
  const double luma = is_limited ? 255.0 / 219 : 1;
  const double chroma = is_limited ? 255.0 / 224 : 1;
  const double green = 1 - red - blue;
  const double red_cr = 2 * (1 - red) * chroma;
  const double blue_cb = 2 * (1 - blue) * chroma;
  // Decode truncates, so black is set half a unit of the result lower.
  return {.black = static_cast<float>((is_limited ? 16 : 0) - 0.5 / luma),
          .luma = static_cast<float>(luma),
          .red_cr = static_cast<float>(red_cr),
          .green_cr_before = 0,
          .green_cb = static_cast<float>(-blue_cb * blue / green),
          .green_cr_after = static_cast<float>(-red_cr * red / green),
          .blue_cb = static_cast<float>(blue_cb)};
}

struct VideoStandard {
  double red, blue;
  bool is_limited;
};

inline VideoStandard standard_of(Value<PixmillColourSpace> space) {
  switch (static_cast<int>(space.value)) {
    case PIXMILL_BT601_LIMITED:
      return {0.299, 0.114, true};
    case PIXMILL_BT601_FULL:
      return {0.299, 0.114, false};
    case PIXMILL_BT709_LIMITED:
      return {0.2126, 0.0722, true};
    case PIXMILL_BT709_FULL:
      return {0.2126, 0.0722, false};
    default:
      fail(NPP_BAD_ARGUMENT_ERROR, "%s = %d is no PixmillColourSpace", space.name, space.value);
  }
}

struct DecodeVideo : Decode {
  explicit DecodeVideo(Value<PixmillColourSpace> space) : Decode({space.name, matrix_of(space)}) {}

 private:
  static Decoding matrix_of(Value<PixmillColourSpace> space) {
    const auto [red, blue, is_limited] = standard_of(space);
    return standard_decoding(red, blue, is_limited);
  }
};

}  // namespace pixmill

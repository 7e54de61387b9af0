// The four-channel images of JPEG.
#pragma once

#include "ops/colour/affine.hpp"

namespace pixmill {

struct YcckToCmyk {
  PIXMILL_SHARED Bytes operator()(Floats pixel) const {
    const auto [y, cb, cr] = pixel.channel;
    const float red = std::fma(1.402F, cr, y) - 179.456F;
    const float green = std::fma(-0.71414F, cr, std::fma(-0.34414F, cb, y)) + 135.45984F;
    const float blue = std::fma(1.772F, cb, y) - 226.816F;
    return truncated(255 - red, 255 - green, 255 - blue);
  }
};

struct CmykToRgb {
  PIXMILL_SHARED Bytes operator()(Pixel<float, 4> inks) const {
    const float black = divide(inks[3], 255);
    const auto light = [black](float ink) {
      return std::fma(-255.0F, std::fma(divide(ink, 255), 1 - black, black), 255.0F);
    };
    return truncated(light(inks[0]), light(inks[1]), light(inks[2]));
  }
};

}  // namespace pixmill

// The matrices from luma and chroma to RGB, which single images and batches share.
#pragma once

#include "families/colour/colour_image.hpp"

namespace harness {

struct Decoding {
  double black, luma;
  double red_cr, green_cb, green_cr, blue_cb;

  std::array<Bounds, 3> operator()(const Colour& pixel) const {
    const double y = luma * (pixel[0] - black);
    const double cb = pixel[1] - 128;
    const double cr = pixel[2] - 128;
    return within({y + red_cr * cr, y - green_cb * cb - green_cr * cr, y + blue_cb * cb}, 1e-4);
  }
};

inline constexpr Decoding from_analogue{0, 1, 1.13983, 0.39465, 0.5806, 2.03211};
inline constexpr Decoding from_bt601{16, 1.164, 1.596, 0.392, 0.813, 2.017};
inline constexpr Decoding from_hdtv{0, 1, 1.54, 0.183, 0.459, 1.816};
inline constexpr Decoding from_jpeg{0, 1, 1.402, 0.3441363, 0.7141363, 1.772};

}  // namespace harness

// Sources that give any pixel as red, green and blue, in floats on the source's own scale.
#pragma once

#include "ops/tensors/video.hpp"

namespace pixmill {

struct RedAt {
  int element;
};
inline constexpr RedAt red_first{0};
inline constexpr RedAt red_last{2};

struct PackedPicture {
  using Element = Npp8u;
  static constexpr int planes = 1;

  View<const Npp8u> views[planes]{};
  NppiPoint origin{};
  RedAt red;

  explicit PackedPicture(Value<RedAt> order) : red(order.value) {}

  void take(const Image<const Npp8u>& image, Value<NppiSize> size) {
    views[0] = image.view(size.value.width, size.value.height);
  }

  PIXMILL_SHARED Pixel<float, 3> operator()(int x, int y) const {
    const Npp8u* pixel = views[0].row(origin.y + y) + Index{origin.x + x} * 3;
    return {widen<float>(pixel[red.element]), widen<float>(pixel[1]),
            widen<float>(pixel[2 - red.element])};
  }
};

// NV12 in bytes, and P010 in the top bits of shorts. Chroma is repeated over its four pixels.
template <class T>
struct VideoPicture {
  using Element = T;
  static constexpr int planes = 2;
  static constexpr float white = highest<T>;
  static constexpr float grey = (highest<T> + 1) / 2.0F;

  View<const T> views[planes]{};
  NppiPoint origin{};
  float black, luma, red_cr, green_cb, green_cr, blue_cb;

  explicit VideoPicture(Value<PixmillColourSpace> space) {
    const VideoStandard standard = standard_of(space);
    const Decoding bytes = standard_decoding(standard.red, standard.blue, standard.is_limited);
    // Limited ranges are a byte's, shifted. The full range of ten bits ends 63 short of white.
    const float gain = sizeof(T) == 1 ? 1 : white / (standard.is_limited ? 255 * 256 : 1023 * 64);
    black = standard.is_limited ? grey / 8 : 0;
    luma = gain * bytes.luma;
    red_cr = gain * bytes.red_cr;
    green_cb = gain * bytes.green_cb;
    green_cr = gain * bytes.green_cr_after;
    blue_cb = gain * bytes.blue_cb;
  }

  void take(const Planes<const T>& image, Value<NppiSize> size) {
    const auto [width, height] = size.value;
    if (width % 2 != 0 || height % 2 != 0)
      fail(NPP_SIZE_ERROR, "%s = {%d, %d} has an odd side", size.name, width, height);
    for (int p = 0; p < planes; ++p) views[p] = image.plane(p).view(width, height >> p);
  }

  PIXMILL_SHARED Pixel<float, 3> operator()(int x, int y) const {
    x += origin.x;
    y += origin.y;
    const T* chroma = views[1].row(y >> 1) + (x & ~1);
    const float level = luma * (widen<float>(views[0].row(y)[x]) - black);
    const float cb = widen<float>(chroma[0]) - grey;
    const float cr = widen<float>(chroma[1]) - grey;
    const auto visible = [](float value) { return std::fmin(std::fmax(value, 0.0F), white); };
    return {visible(std::fma(red_cr, cr, level)),
            visible(std::fma(green_cr, cr, std::fma(green_cb, cb, level))),
            visible(std::fma(blue_cb, cb, level))};
  }
};

using Nv12Picture = VideoPicture<Npp8u>;
using P010Picture = VideoPicture<Npp16u>;

}  // namespace pixmill

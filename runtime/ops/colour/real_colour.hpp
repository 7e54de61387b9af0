// sRGB to and from L*a*b*, and RGB to and from HSV, in floats.
#pragma once

#include "core/elementary.hpp"
#include "core/operands.hpp"
#include "ops/colour/affine.hpp"

namespace pixmill {
namespace srgb {

template <class T>
inline constexpr float white = std::integral<T> ? highest<T> : 1;

// Of D65, whose Y is 1.
inline constexpr float white_x = 0.95047F;
inline constexpr float white_z = 1.08883F;

// L*a*b* follows a cube root down to this much light, and a straight line below.
inline constexpr float knee = 0.008856F;
inline constexpr float slope = 7.787F;
inline constexpr float foot = 16.0F / 116;

PIXMILL_SHARED float raised(float base, float exponent) {
  return elementary::exp(exponent * elementary::log(base));
}

PIXMILL_SHARED float to_light(float level) {
  return level > 0.04045F ? raised((level + 0.055F) * (1 / 1.055F), 2.4F) : level * (1 / 12.92F);
}

PIXMILL_SHARED float from_light(float light) {
  return light > 0.0031308F ? std::fma(1.055F, raised(light, 1 / 2.4F), -0.055F) : light * 12.92F;
}

PIXMILL_SHARED float to_root(float light) {
  return light > knee ? elementary::cbrt(light) : std::fma(slope, light, foot);
}

PIXMILL_SHARED float from_root(float root) {
  const float light = root * root * root;
  return light > knee ? light : (root - foot) * (1 / slope);
}

}  // namespace srgb

template <class T>
struct SrgbToLab {
  PIXMILL_SHARED Floats operator()(Pixel<T, 3> pixel) const {
    using namespace srgb;
    const auto light_of = [](T level) { return to_light(widen<float>(level) * (1 / white<T>)); };
    const Floats light{light_of(pixel[0]), light_of(pixel[1]), light_of(pixel[2])};
    const float x = to_root(dot({0.412453F, 0.35758F, 0.180423F}, light) * (1 / white_x));
    const float y = to_root(dot({0.212671F, 0.71516F, 0.072169F}, light));
    const float z = to_root(dot({0.019334F, 0.119193F, 0.950227F}, light) * (1 / white_z));
    return {std::fma(116.0F, y, -16.0F), 500 * (x - y), 200 * (y - z)};
  }
};

template <class T>
struct LabToSrgb {
  PIXMILL_SHARED Pixel<T, 3> operator()(Floats lab) const {
    using namespace srgb;
    const float y = (lab[0] + 16) * (1.0F / 116);
    const Floats xyz{white_x * from_root(std::fma(lab[1], 1.0F / 500, y)), from_root(y),
                     white_z * from_root(greater(std::fma(lab[2], -1.0F / 200, y), 0.0F))};
    const auto level = [](float light) {
      return round_to_even<T>(unit_interval(from_light(light)) * white<T>);
    };
    return {level(dot({3.2404813F, -1.5371515F, -0.4985363F}, xyz)),
            level(dot({-0.9692549F, 1.87599F, 0.0415559F}, xyz)),
            level(dot({0.0556466F, -0.2040413F, 1.0573111F}, xyz))};
  }
};

struct RgbToRealHsv {
  PIXMILL_SHARED Floats operator()(Floats rgb) const {
    const float high = greater(greater(rgb[0], rgb[1]), rgb[2]);
    const float range = high - lesser(lesser(rgb[0], rgb[1]), rgb[2]);
    if (range == 0) return {0, 0, high};
    const bool red = rgb[0] == high;
    const bool green = rgb[1] == high;
    const float lean = red ? rgb[1] - rgb[2] : green ? rgb[2] - rgb[0] : rgb[0] - rgb[1];
    const float turns = ((red ? 0.0F : green ? 2.0F : 4.0F) + lean / range) / 6;
    return {turns < 0 ? turns + 1 : turns, range / high, high};
  }
};

struct RealHsvToRgb {
  PIXMILL_SHARED Floats operator()(Floats hsv) const {
    const float sixths = 6 * (hsv[0] - std::floor(hsv[0]));
    // A channel is full within a sixth of a turn of its own hue, and lowest beyond two.
    const auto channel = [&](float distance) {
      return hsv[2] * std::fma(-hsv[1], unit_interval(distance - 1), 1.0F);
    };
    return {channel(3 - std::fabs(sixths - 3)), channel(std::fabs(sixths - 2)),
            channel(std::fabs(sixths - 4))};
  }
};

}  // namespace pixmill

// RGB to and from CIE XYZ, L*u*v* and L*a*b*, under D65, and Kodak's PhotoYCC.
#pragma once

#include "ops/colour/affine.hpp"

namespace pixmill {

PIXMILL_SHARED Floats xyz_of(Floats bytes) {
  const Floats rgb = normalised(bytes);
  return {dot({0.412453F, 0.35758F, 0.180423F}, rgb), dot({0.212671F, 0.71516F, 0.072169F}, rgb),
          dot({0.019334F, 0.119193F, 0.950227F}, rgb)};
}

PIXMILL_SHARED Bytes rgb_of(float x, float y, float z) {
  // NPP starts green with X's product, and the others with Y's.
  return quantised(dot({3.240479F, -1.53715F, -0.498535F}, Floats{x, y, z}),
                   dot({1.875991F, -0.969256F, 0.041556F}, Floats{y, x, z}),
                   dot({0.055648F, -0.204043F, 1.057311F}, Floats{x, y, z}));
}

// Of 0 or a normal number. Written out, because the libraries of the two back ends round
// differently.
PIXMILL_SHARED float cube_root(float x) {
  // A third of the exponent, negated, is within 4% of x^(-1/3).
  Npp32u bits = 0;
  memcpy(&bits, &x, sizeof bits);
  bits = 0x54A21D2A - bits / 3;
  float inverse = 0;
  memcpy(&inverse, &bits, sizeof bits);
  for (int step = 0; step < 2; ++step) {
    inverse *= std::fma(x * inverse * inverse, inverse * (-1.0F / 3), 4.0F / 3);
  }
  const float root = x * inverse * inverse;
  return std::fma(std::fma(-root * root, root, x) * inverse, inverse * (1.0F / 3), root);
}

PIXMILL_SHARED float cube(float x) { return x * x * x; }

struct RgbToXyz {
  PIXMILL_SHARED Bytes operator()(Floats rgb) const {
    const Floats xyz = xyz_of(rgb);
    return quantised(xyz[0], xyz[1], xyz[2]);
  }
};

struct XyzToRgb {
  PIXMILL_SHARED Bytes operator()(Floats bytes) const {
    const Floats xyz = normalised(bytes);
    return rgb_of(xyz[0], xyz[1], xyz[2]);
  }
};

// The white point's u' and v'.
inline constexpr float white_divisor = -2 * 0.312713F + 12 * 0.329016F + 3;
inline constexpr float white_u = 4 * 0.312713F / white_divisor;
inline constexpr float white_v = 9 * 0.329016F / white_divisor;

struct RgbToLuv {
  PIXMILL_SHARED Bytes operator()(Floats rgb) const {
    const auto [x, y, z] = xyz_of(rgb).channel;
    const float sum = std::fma(3.0F, z, std::fma(15.0F, y, x));
    const float l = clamped(std::fma(116.0F, cube_root(y), -16.0F), 0.0F, 100.0F);
    const float u = 13 * l * (divide(4 * x, sum) - white_u);
    const float v = 13 * l * (divide(9 * y, sum) - white_v);
    return truncated(l * 255 * 0.01F, (u + 134) * 255 * 0.0028249F, (v + 140) * 255 * 0.0038168F);
  }
};

struct LuvToRgb {
  PIXMILL_SHARED Bytes operator()(Floats bytes) const {
    const float l = bytes[0] * 100 * per_byte;
    const float u = divide(bytes[1] * 354 * per_byte - 134, 13 * l) + white_u;
    const float v = divide(bytes[2] * 262 * per_byte - 140, 13 * l) + white_v;
    const float y = l > 7.9996248F ? cube((l + 16) * 0.008621F) : l * 0.001107F;
    const float x = divide(-9 * y * u, (u - 4) * v - u * v);
    return rgb_of(x, y, divide(9 * y - 15 * v * y - v * x, 3 * v));
  }
};

struct RgbToLab {
  PIXMILL_SHARED Bytes operator()(Floats rgb) const {
    const auto [x, y, z] = xyz_of(rgb).channel;
    const float root = cube_root(y);
    // NPP takes 16 from each root before it subtracts them, which rounds them.
    const float fx = cube_root(x * 1.052128F) - 16;
    const float fy = root - 16;
    const float fz = cube_root(z * 0.918482F) - 16;
    return truncated(std::fma(116.0F, root, -16.0F) * 255 * 0.01F,
                     std::fma(500.0F, fx - fy, 128.0F), std::fma(200.0F, fy - fz, 128.0F));
  }
};

struct LabToRgb {
  PIXMILL_SHARED Bytes operator()(Floats bytes) const {
    const float root = (bytes[0] * 100 * per_byte + 16) * 0.008621F;
    return rgb_of(0.950455F * cube(root + (bytes[1] - 128) * 0.002F), cube(root),
                  1.088753F * cube(root - (bytes[2] - 128) * 0.005F));
  }
};

struct RgbToYcc {
  PIXMILL_SHARED Bytes operator()(Floats bytes) const {
    const Floats rgb = normalised(bytes);
    const float y = dot({0.299F, 0.587F, 0.114F}, rgb);
    return quantised(0.713267F * y, std::fma(111.4F * per_byte, rgb[2] - y, 156 * per_byte),
                     std::fma(135.64F * per_byte, rgb[0] - y, 137 * per_byte));
  }
};

struct YccToRgb {
  PIXMILL_SHARED Bytes operator()(Floats bytes) const {
    const float y = bytes[0] * per_byte;
    const auto with_luma = [y](float chroma) { return std::fma(y, 1.3584F, chroma); };
    const float c1 = std::fma(bytes[1], per_byte, -156 * per_byte) * 2.2179F;
    const float c2 = std::fma(bytes[2], per_byte, -137 * per_byte) * 1.8215F;
    return quantised(with_luma(c2), std::fma(-0.509F, c2, with_luma(-0.194F * c1)), with_luma(c1));
  }
};

}  // namespace pixmill

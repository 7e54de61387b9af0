// From the CIE's definitions under D65, in double.
#include <algorithm>

#include "families/colour/colour_image.hpp"

namespace harness {
namespace {

constexpr double white_x = 0.312713;
constexpr double white_y = 0.329016;
constexpr double white_u = 4 * white_x / (3 - 2 * white_x + 12 * white_y);
constexpr double white_v = 9 * white_y / (3 - 2 * white_x + 12 * white_y);
// NPP's 1 / 116, which is short enough to show.
constexpr double per_lightness = 0.008621;

Colour xyz_of(const Colour& bytes) {
  const auto [r, g, b] = bytes;
  return {(0.412453 * r + 0.35758 * g + 0.180423 * b) / 255,
          (0.212671 * r + 0.71516 * g + 0.072169 * b) / 255,
          (0.019334 * r + 0.119193 * g + 0.950227 * b) / 255};
}

// `share` is the error of each coordinate, as a share of their sum.
std::array<Bounds, 3> rgb_of(double x, double y, double z, double share) {
  return within({255 * (3.240479 * x - 1.53715 * y - 0.498535 * z),
                 255 * (1.875991 * y - 0.969256 * x + 0.041556 * z),
                 255 * (0.055648 * x - 0.204043 * y + 1.057311 * z)},
                255 * share * (std::abs(x) + std::abs(y) + std::abs(z)));
}

std::array<Bounds, 3> to_luv(const Colour& rgb) {
  const auto [x, y, z] = xyz_of(rgb);
  const double l = std::clamp(116 * std::cbrt(y) - 16, 0.0, 100.0);
  const double u = 13 * l * (4 * x / (x + 15 * y + 3 * z) - white_u);
  const double v = 13 * l * (9 * y / (x + 15 * y + 3 * z) - white_v);
  return within({l * 2.55, (u + 134) * 255 / 354, (v + 140) * 255 / 262}, 0.005);
}

std::array<Bounds, 3> from_luv(const Colour& bytes) {
  const double l = bytes[0] / 2.55;
  const double u = (bytes[1] * 354 / 255 - 134) / (13 * l) + white_u;
  const double v = (bytes[2] * 262 / 255 - 140) / (13 * l) + white_v;
  const double y = l > 8 ? std::pow((l + 16) * per_lightness, 3) : l * 0.001107;
  // A small v is a difference that has cancelled.
  return rgb_of(y * 9 * u / (4 * v), y, y * (12 - 3 * u - 20 * v) / (4 * v),
                1e-5 * (1 + 1 / std::abs(v)));
}

std::array<Bounds, 3> to_lab(const Colour& rgb) {
  const auto [x, y, z] = xyz_of(rgb);
  const double root = std::cbrt(y);
  return within({(116 * root - 16) * 2.55, 500 * (std::cbrt(x / 0.950455) - root) + 128,
                 200 * (root - std::cbrt(z / 1.088753)) + 128},
                0.005);
}

std::array<Bounds, 3> from_lab(const Colour& bytes) {
  const double root = (bytes[0] / 2.55 + 16) * per_lightness;
  return rgb_of(0.950455 * std::pow(root + (bytes[1] - 128) / 500, 3), std::pow(root, 3),
                1.088753 * std::pow(root - (bytes[2] - 128) / 200, 3), 1e-5);
}

template <std::array<Bounds, 3> (*formula)(const Colour&)>
void convert(Case& call) {
  write_colours(call, call.roi(), formula);
}

const bool added = add_reference("RGBToLUV", convert<to_luv>, is_ours) &&
                   add_reference("LUVToRGB", convert<from_luv>, is_ours) &&
                   add_reference("BGRToLab", convert<to_lab>, is_ours) &&
                   add_reference("LabToBGR", convert<from_lab>, is_ours);

}  // namespace
}  // namespace harness

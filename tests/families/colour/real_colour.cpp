// L*a*b* and HSV in doubles, by the textbook formulas.
#include <algorithm>
#include <array>

#include "families/pixels.hpp"

namespace harness {
namespace {

using Triple = std::array<double, 3>;

constexpr Triple white = {0.95047, 1, 1.08883};
constexpr Triple to_xyz[] = {
    {0.412453, 0.35758, 0.180423}, {0.212671, 0.71516, 0.072169}, {0.019334, 0.119193, 0.950227}};

double determinant(const Triple& a, const Triple& b, const Triple& c) {
  return a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) +
         a[2] * (b[0] * c[1] - b[1] * c[0]);
}

Triple srgb_to_lab(Triple rgb) {
  for (double& v : rgb) v = v > 0.04045 ? std::pow((v + 0.055) / 1.055, 2.4) : v / 12.92;
  Triple f{};
  for (int i = 0; i < 3; ++i) {
    const double t =
        (to_xyz[i][0] * rgb[0] + to_xyz[i][1] * rgb[1] + to_xyz[i][2] * rgb[2]) / white[i];
    f[i] = t > 0.008856 ? std::cbrt(t) : 7.787 * t + 16.0 / 116;
  }
  return {116 * f[1] - 16, 500 * (f[0] - f[1]), 200 * (f[1] - f[2])};
}

Triple lab_to_srgb(Triple lab) {
  const double y = (lab[0] + 16) / 116;
  const Triple f = {y + lab[1] / 500, y, std::max(y - lab[2] / 200, 0.0)};
  Triple rgb{};
  for (int c = 0; c < 3; ++c) {
    // Cramer's rule.
    Triple rows[] = {to_xyz[0], to_xyz[1], to_xyz[2]};
    for (int i = 0; i < 3; ++i) {
      const double cube = std::pow(f[i], 3);
      rows[i][c] = white[i] * (cube > 0.008856 ? cube : (f[i] - 16.0 / 116) / 7.787);
    }
    const double v =
        determinant(rows[0], rows[1], rows[2]) / determinant(to_xyz[0], to_xyz[1], to_xyz[2]);
    rgb[c] = std::clamp(v > 0.0031308 ? 1.055 * std::pow(v, 1 / 2.4) - 0.055 : 12.92 * v, 0.0, 1.0);
  }
  return rgb;
}

Triple rgb_to_hsv(Triple rgb) {
  const auto top = std::ranges::max_element(rgb) - rgb.begin();
  const double range = rgb[top] - std::ranges::min(rgb);
  if (range == 0) return {0, 0, rgb[top]};
  const double sixths =
      2.0 * static_cast<double>(top) + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / range;
  return {std::fmod(sixths / 6 + 1, 1), range / rgb[top], rgb[top]};
}

Triple hsv_to_rgb(Triple hsv) {
  const auto [hue, saturation, v] = hsv;
  const double along = 6 * hue - std::floor(6 * hue);
  const double p = v * (1 - saturation);
  const double q = v * (1 - along * saturation);
  const double t = v * (1 - (1 - along) * saturation);
  const Triple sectors[] = {{v, t, p}, {q, v, p}, {p, v, t}, {p, q, v}, {t, p, v}, {v, p, q}};
  return sectors[static_cast<int>(6 * hue) % 6];
}

// Floats lie in their model's range. Every third case has few levels, and so greys and ties.
void draw(Draft& draft) {
  Array& source = draft.add_image("pSrc", draft.roi);
  if (!is_float(source.depth)) return;
  const bool is_lab = name_has(*draft.result.function, "LabTo");
  for (std::size_t i = 0; i < source.count(); ++i) {
    const double share =
        draft.index % 3 == 2 ? draft.random.integer(0, 3) / 3.0 : draft.random.real(0, 1);
    source.set(i, !is_lab ? share : i % 3 == 0 ? 100 * share : 200 * share - 100);
  }
}

// `Error` is in millionths.
template <Triple (*Convert)(Triple), int Error>
void convert(Case& call) {
  const Array source = input_of(call);
  const double from = is_float(source.depth) ? 1 : 255;
  const bool to_bytes = !is_float(call["pDst"].depth);
  write_pixels(call, [&](int x, int y, int c) {
    const auto in = [&](int channel) { return source.at(x, y, channel) / from; };
    const double value = Convert({in(0), in(1), in(2)})[c];
    return to_bytes ? rounded_within(255 * value, 255e-6 * Error) : within(value, 1e-6 * Error);
  });
}

const bool added = add_family("real-colour", {default_cases, draw}) &&
                   add_reference("SRGBToLab", convert<srgb_to_lab, 300>) &&
                   add_reference("LabToSRGB", convert<lab_to_srgb, 30>) &&
                   add_reference("RGBToRealHSV", convert<rgb_to_hsv, 1>) &&
                   add_reference("RealHSVToRGB", convert<hsv_to_rgb, 1>);

}  // namespace
}  // namespace harness

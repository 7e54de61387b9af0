// Warps with a border. Positions are solved for in long double, and each tap is fetched alone.
#include <algorithm>
#include <array>
#include <numbers>

#include "families/pixels.hpp"

namespace harness {
namespace {

using Place = std::array<long double, 2>;

// Each mode meets each border type.
constexpr int cases = 20;

void draw(Draft& draft) {
  const Function& function = *draft.result.function;
  const auto real = [&](double low, double high) { return draft.random.real(low, high); };
  const NppiSize size = draft.benchmark
                            ? draft.roi
                            : NppiSize{draft.random.integer(draft.index == 0 ? 2 : 1, 40),
                                       draft.random.integer(draft.index == 0 ? 2 : 1, 30)};
  draft.content = Content::noise;
  draft.add_image("pSrc", size);
  draft.set("oSrcSizeROI", {1.0 * size.width, 1.0 * size.height});
  Numbers fill(draft.result["pSrc"].channels);
  for (double& value : fill) value = draft.random.integer(0, 100);
  draft.set("aFill", fill);
  Numbers matrix = {real(0.7, 1.4),  real(-0.3, 0.3), real(-9, 9),
                    real(-0.3, 0.3), real(0.7, 1.4),  real(-9, 9)};
  if (name_has(function, "Affine")) {
    draft.set("aCoeffs", matrix);
  } else if (name_has(function, "Perspective")) {
    const double tilt = 0.1 / std::max(draft.roi.width, draft.roi.height);
    matrix.insert(matrix.end(), {real(-tilt, tilt), real(-tilt, tilt), 1});
    draft.set("aCoeffs", matrix);
  } else if (name_has(function, "Rotate")) {
    draft.set("nAngle", {draft.benchmark ? 10 : real(-180, 180)});
    draft.set("nShiftX", {real(-9, 9)});
    draft.set("nShiftY", {real(-9, 9)});
  } else {
    for (const char* name : {"pXMap", "pYMap"}) {
      Array& map = draft.add_image(name, draft.roi);
      for (std::size_t i = 0; i < map.count(); ++i)
        map.set(i, i % 37 == 5 ? NAN : i % 37 == 9 ? -3e38 : real(-20, 60));
    }
  }
}

Place source_of(const Case& call, int x, int y) {
  if (call.has("pXMap")) return {call["pXMap"].at(x, y), call["pYMap"].at(x, y)};
  if (call.has("nAngle")) {
    const long double angle = call["nAngle"][0] * std::numbers::pi_v<long double> / 180;
    const long double dx = x - call["nShiftX"][0];
    const long double dy = y - call["nShiftY"][0];
    return {dx * std::cos(angle) - dy * std::sin(angle),
            dx * std::sin(angle) + dy * std::cos(angle)};
  }
  std::array<long double, 9> m = {0, 0, 0, 0, 0, 0, 0, 0, 1};
  for (std::size_t i = 0; i < call["aCoeffs"].count(); ++i) m[i] = call["aCoeffs"][i];
  if (name_has(*call.function, "Back")) {
    const long double depth = m[6] * x + m[7] * y + m[8];
    return {(m[0] * x + m[1] * y + m[2]) / depth, (m[3] * x + m[4] * y + m[5]) / depth};
  }
  // The two linear equations that say where the source's pixel lands.
  const std::array a = {m[0] - x * m[6], m[1] - x * m[7], x * m[8] - m[2]};
  const std::array b = {m[3] - y * m[6], m[4] - y * m[7], y * m[8] - m[5]};
  const long double determinant = a[0] * b[1] - a[1] * b[0];
  return {(a[2] * b[1] - a[1] * b[2]) / determinant, (a[0] * b[2] - a[2] * b[0]) / determinant};
}

// -1 where the fill is.
int folded(int place, int side, int type) {
  if (place >= 0 && place < side) return place;
  if (type == NPP_BORDER_CONSTANT) return -1;
  if (type == NPP_BORDER_REPLICATE || side == 1) return std::clamp(place, 0, side - 1);
  const int repeated = type == NPP_BORDER_MIRROR_REFL ? 1 : 0;
  const int period = type == NPP_BORDER_WRAP ? side : 2 * (side - 1 + repeated);
  const int phase = (place % period + period) % period;
  return phase < side ? phase : period - repeated - phase;
}

long double weight(int mode, long double offset) {
  const long double d = std::abs(offset);
  if (mode == NPPI_INTER_NN) return offset > -0.5 && offset <= 0.5 ? 1 : 0;
  if (mode == NPPI_INTER_LINEAR) return std::max(1 - d, 0.0L);
  if (mode == NPPI_INTER_CUBIC)
    return d < 1 ? (d + 1) * (d - 1) * (d - 2) / 2 : -(d - 1) * (d - 2) * (d - 3) / 6;
  return d < 1 ? (1.5 * d - 2.5) * d * d + 1 : ((2.5 - 0.5 * d) * d - 4) * d + 2;
}

void warp(Case& call) {
  const Array& source = call["pSrc"];
  const Array& fill = call["aFill"];
  const auto mode = static_cast<int>(call["eInterpolation"][0]);
  const auto type = static_cast<int>(call["eBorderType"][0]);
  Place at{};
  write_pixels(call, [&](int x, int y, int c) {
    if (c == 0) at = source_of(call, x, y);
    if (!(std::abs(at[0]) < 1e9 && std::abs(at[1]) < 1e9)) return within(fill[c], 0);
    const auto left = static_cast<int>(std::floor(at[0])) - 1;
    const auto top = static_cast<int>(std::floor(at[1])) - 1;
    long double sum = 0;
    double largest = 0;
    for (int i = top; i < top + 4; ++i) {
      const int row = folded(i, source.size.height, type);
      for (int j = left; j < left + 4; ++j) {
        const int column = folded(j, source.size.width, type);
        const double value = row < 0 || column < 0 ? fill[c] : source.at(column, row, c);
        sum += weight(mode, i - at[1]) * weight(mode, j - at[0]) * value;
        largest = std::max(largest, std::abs(value));
      }
    }
    return (is_float(source.depth) ? within : rounded_within)(sum, 4e-6 * largest);
  });
}

const bool added =
    add_family("warp-border", {cases, draw}) &&
    add_references({"WarpAffineBorder", "WarpAffineBackBorder", "WarpPerspectiveBorder",
                    "WarpPerspectiveBackBorder", "RotateBorder", "RemapBorder"},
                   warp);

}  // namespace
}  // namespace harness

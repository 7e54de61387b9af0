#include <cmath>

#include "families/pixels.hpp"

namespace harness {
namespace {

template <bool Slopes>
void plain_curve(Case& call) {
  const Array& in = input_of(call);
  write_pixels(call, [&](int column, int row, int c) -> double {
    const Array& levels = call.arguments.at("pLevels")[c];
    const Array& values = call.arguments.at("pValues")[c];
    const double x = in.at(column, row, c);
    const std::size_t last = levels.count() - 1;
    if (in.depth == Depth::k8u && last == 255 && x == levels[last]) return values[last];
    if (std::isnan(x) || x < levels[0] || x >= levels[last]) return x;
    std::size_t i = 0;
    while (levels[i + 1] <= x) ++i;
    if (!Slopes) return values[i];
    const double along = x - levels[i];
    const double rise = values[i + 1] - values[i];
    const double run = levels[i + 1] - levels[i];
    if (!is_float(in.depth)) return values[i] + std::trunc(along * rise / run);
    return values[i] +
           static_cast<float>(along) * static_cast<float>(rise) / static_cast<float>(run);
  });
}

const bool added =
    add_reference("LUT", plain_curve<false>) && add_reference("LUT_Linear", plain_curve<true>);

}  // namespace
}  // namespace harness

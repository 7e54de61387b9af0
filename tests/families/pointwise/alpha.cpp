#include <algorithm>
#include <cmath>

#include "families/pixels.hpp"

namespace harness {
namespace {

__extension__ using Wide = __int128;
constexpr Wide one = Wide{1} << 32;

Wide nearest(Wide product) { return product / one + (product % one > one / 2 ? 1 : 0); }

void composite(Case& call) {
  const auto op = static_cast<int>(call["eAlphaOp"][0]);
  const int rule = op == NPPI_OP_ALPHA_PREMUL ? 6 : op % 6;
  const bool premultiplied = op >= NPPI_OP_ALPHA_OVER_PREMUL && op != NPPI_OP_ALPHA_PREMUL;
  const Array& first = call["pSrc1"];
  const Array& second = call["pSrc2"];
  write_pixels(call, [&](int x, int y, int c) -> double {
    const auto fraction = [&](const Array& image) {
      const auto alpha = static_cast<Wide>(image.at(x, y, 3));
      return alpha < one - 2 ? alpha : alpha + 1;
    };
    const Wide a = fraction(first);
    const Wide b = fraction(second);
    const Wide not_a = std::max<Wide>(0, one - 1 - a);
    const Wide not_b = std::max<Wide>(0, one - 1 - b);
    const Wide f = std::array{one, b, not_b, b, not_b, one, one}[rule];
    const Wide g = std::array<Wide, 7>{not_a, 0, 0, not_a, not_a, one, 0}[rule];
    if (c == 3)
      return rule == 6 ? first.at(x, y, 3) : static_cast<double>(nearest(a * f) + nearest(b * g));
    const Wide p = static_cast<Wide>(first.at(x, y, c)) * (premultiplied ? f : nearest(a * f));
    const Wide q = static_cast<Wide>(second.at(x, y, c)) * (premultiplied ? g : nearest(b * g));
    const bool once = op == NPPI_OP_ALPHA_ATOP || op == NPPI_OP_ALPHA_XOR;
    return static_cast<double>(once ? nearest(p + q) : nearest(p) + nearest(q));
  });
}

void premultiply(Case& call) {
  const Array in = input_of(call);
  const double opaque = highest(in.depth);
  write_pixels(call, [&](int x, int y, int c) {
    const double alpha = in.at(x, y, 3);
    if (c == 3 || alpha == opaque) return in.at(x, y, c);
    return std::ceil(in.at(x, y, c) * alpha / (opaque + 1) - 0.5);
  });
}

const bool added = add_reference("AlphaPremul", premultiply, on_bytes) &&
                   add_reference("AlphaComp", composite, [](const Function& function) {
                     return std::string_view(function.name).ends_with("32u_AC4R");
                   });

}  // namespace
}  // namespace harness

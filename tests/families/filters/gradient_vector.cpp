#include "families/filters/fixed_masks.hpp"

namespace harness {
namespace {

void gradient_vector(Case& call) {
  const WindowedSource in(call);
  const std::string op = call.function->op;
  const auto across = mask_of(op + "Vert", radius_of(call));
  const auto down = mask_of(op + "Horiz", radius_of(call));
  const auto [width, height] = call.roi();
  for (int i = 0; i < width * height; ++i) {
    float x = 0, y = 0;
    for (int c = 0; c < call["pSrc"].channels; ++c) {
      // In double, a mirrored edge cancels to zero, whose sign decides the angle.
      const float own_x = weighed<double>(in, across, i % width, i / width, c);
      const float own_y = weighed<double>(in, down, i % width, i / width, c);
      if (c == 0 || std::fmaf(own_x, own_x, own_y * own_y) > std::fmaf(x, x, y * y)) {
        x = own_x, y = own_y;
      }
    }
    if (op != "GradientVectorScharrBorder") x = 0 - x;
    call["pDstX"].set(i, x);
    call["pDstY"].set(i, y);
    call["pDstMag"].set(i, call["eNorm"][0] == double{nppiNormL1} ? std::abs(x) + std::abs(y)
                                                                  : std::sqrt(x * x + y * y));
    call["pDstAngle"].set(i, std::atan2(y, x));
  }
}

const bool added = add_references(
    {"GradientVectorPrewittBorder", "GradientVectorScharrBorder", "GradientVectorSobelBorder"},
    gradient_vector);

}  // namespace
}  // namespace harness

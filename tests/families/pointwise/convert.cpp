#include <algorithm>

#include "families/pointwise/elementwise.hpp"

namespace harness {
namespace {

bool rounds_by_mode(const Function& function) {
  const auto is_mode = [](const Parameter& p) { return p.name == std::string_view("eRoundMode"); };
  return is_ours(function) && std::ranges::any_of(function.parameters, is_mode) &&
         (on_integers(function) || name_has(function, "32f16f"));
}

long double rounded_to_half(long double value, NppRoundMode mode) {
  constexpr long double greatest = 65504;
  if (!std::isfinite(value) || value == 0) return value;
  const long double step = std::ldexp(1.0L, std::max(std::ilogb(value), -14) - 10);
  const long double half = rounded(value / step, mode) * step;
  return mode == NPP_RND_ZERO ? std::clamp(half, -greatest, greatest) : half;
}

void convert(Case& call) {
  const auto mode = static_cast<NppRoundMode>(call["eRoundMode"][0]);
  const bool to_half = output_of(call).depth == Depth::k16f;
  const auto converted = [&](const Operands& in) {
    return Estimate{to_half ? rounded_to_half(in[0].real(), mode) : in[0]};
  };
  write_elements(call, converted, mode);
}

bool makes_bytes_of_floats(const Function& function) {
  return is_ours(function) && name_has(function, "_32f8u_");
}

void scale_to_bytes(Case& call) {
  const Array& source = call["pSrc"];
  const double low = call["nMin"][0];
  const double high = call["nMax"][0];
  write_pixels(call, [&](int x, int y, int c) {
    const double value = source.at(x, y, c);
    return within((value - low) * 255 / (high - low), value >= high ? 0 : 1e-4);
  });
}

const bool added = add_reference("Convert", convert, rounds_by_mode) &&
                   add_reference("Scale", scale_to_bytes, makes_bytes_of_floats);

}  // namespace
}  // namespace harness

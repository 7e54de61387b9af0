#include <algorithm>

#include "families/pixels.hpp"

namespace harness {
namespace {

void draw_gains(Draft& draft) {
  Numbers gains(computed_channels(draft.result.parameter("pSrc")));
  for (double& gain : gains) gain = draft.random.real(-0.5, 3);
  draft.set("aGains", gains);
}

void gain(Case& call) {
  const Array source = input_of(call);
  write_pixels(call, [&](int x, int y, int c) -> double {
    return std::rint(static_cast<float>(source.at(x, y, c) * call["aGains"][c]));
  });
}

void power(Case& call) {
  const Array source = input_of(call);
  write_pixels(call, [&](int x, int y, int c) {
    const double exact = std::pow(source.at(x, y, c), call["nExponent"][0]);
    if (!std::isfinite(exact)) return Bounds{exact, exact};
    return (is_float(source.depth) ? within : rounded_within)(exact, 1e-12 * std::abs(exact));
  });
}

void clip(Case& call) {
  const Array source = input_of(call);
  write_pixels(call, [&](int x, int y, int c) {
    return std::min(std::max(source.at(x, y, c), call["aLower"][c]), call["aUpper"][c]);
  });
}

const bool added = add_family("gain", {default_cases, draw_gains}) &&
                   add_reference("Gain", gain, is_ours) && add_reference("Pow", power, is_ours) &&
                   add_reference("Clip", clip, is_ours);

}  // namespace
}  // namespace harness

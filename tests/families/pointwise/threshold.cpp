#include <algorithm>

#include "families/pointwise/elementwise.hpp"
#include "families/pointwise/operands.hpp"

namespace harness {
namespace {

void draw_threshold(Draft& draft) {
  draw_pointwise(draft);
  if (!output_of(draft.result).is_complex) return;
  Array& level = draft.result["aLevels"];
  level.set(0, std::abs(level[0]));
  if (level[0] == 0) draft.result.traits.insert("level=0");
}

void draw_any_format(Draft& draft) {
  choose_scene(draft);
  draft.choose("eSrcDstType", {{NPP_8U}, {NPP_16U}, {NPP_16S}, {NPP_32F}});
  draft.choose("eSrcDstChannels", {{NPP_CH_1}, {NPP_CH_3}, {NPP_CH_A4}});
  const Depth depth =
      std::array{Depth::k8u, Depth::k16u, Depth::k16s, Depth::k32f}[draft.index % 4];
  const int channels = std::array{1, 3, 4}[draft.index % 3];
  for (const Parameter& parameter : draft.result.function->parameters) {
    if (parameter.is_image()) draw_numbers(draft, parameter.name, depth, draft.roi, channels);
    if (parameter.role == Role::host_table) draw_numbers(draft, parameter.name, depth, {4, 1}, 1);
  }
}

bool is_below(const Case& call) {
  return call.has("eComparison") ? call["eComparison"][0] < double{NPP_CMP_EQ}
                                 : std::string_view(call.function->op).starts_with("Threshold_LT");
}

void threshold(Case& call) {
  const Array& in = input_of(call);
  const bool two_sided = call.has("aLevelsLT");
  const bool below = is_below(call);
  const Array& levels = call[two_sided ? "aLevelsLT" : "aLevels"];
  const Array& values = call[two_sided ? "aValuesLT" : call.has("aValues") ? "aValues" : "aLevels"];
  write_pixels(call, [&](int x, int y, int c) {
    const double value = in.at(x, y, c);
    if (below ? value < levels[c] : value > levels[c]) return values[c];
    return two_sided && value > call["aLevelsGT"][c] ? call["aValuesGT"][c] : value;
  });
}

void threshold_magnitude(Case& call) {
  const Precision real(call);
  const bool below = is_below(call);
  const bool replaces = call.has("aValues");
  const bool is_whole = !is_float(output_of(call).depth);
  write_elements(call, [&](const Operands& in) -> Estimate {
    const long double re = in[0].real();
    const long double im = in[0].imag();
    const long double level = in[1].real();
    const long double size = real(std::sqrt(real(re * re + im * im)));
    if (size == 0 || !(below ? size < level : size > level)) return {in[0]};
    if (replaces) return {in[2]};
    const Number moved(real(re * level) / size, real(im * level) / size);
    const Number error(real.last_places(moved.real()), real.last_places(moved.imag()));
    if (!is_whole) return {moved, error};
    // Half a unit more turns rounding to nearest into rounding up, or down.
    const long double half = below == (re >= 0) ? 0.5 : -0.5;
    return {moved + Number(half, half), error + Number(1e-9, 1e-9)};
  });
}

// The depth and the layout are arguments, so the arrays give them.
void threshold_difference(Case& call) {
  const Array first = call[call.has("pSrc1") ? "pSrc1" : "pSrcDst"];
  const Array& second = call["pSrc2"];
  Array& out = call[output_of(call).name];
  for (std::size_t i = 0; i < out.count(); ++i) {
    const std::size_t c = i % out.channels;
    if (c == 3) continue;
    out.set(i, std::abs(first[i] - second[i]));
    // As bounds, since a distance of zero may have either sign.
    out.allow(i, within(out[i] > call["pThreshold"][c] ? call["pValue"][c] : out[i], 0));
  }
}

const bool added = add_family("threshold", {pointwise_cases, draw_threshold}) &&
                   add_family("any-format", {pointwise_cases, draw_any_format}) &&
                   add_references({"Threshold", "Threshold_LT", "Threshold_GT", "Threshold_Val",
                                   "Threshold_LTVal", "Threshold_GTVal", "Threshold_LTValGTVal"},
                                  threshold, on_reals) &&
                   add_references({"Threshold", "Threshold_LT", "Threshold_GT", "Threshold_LTVal",
                                   "Threshold_GTVal"},
                                  threshold_magnitude, is_ours) &&
                   add_reference("FusedAbsDiff_Threshold_GTVal", threshold_difference);

}  // namespace
}  // namespace harness

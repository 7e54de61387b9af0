#include <algorithm>

#include "families/pointwise/elementwise.hpp"
#include "families/pointwise/operands.hpp"

namespace harness {
namespace {

// After the pointwise cases, floats have every exponent, that of the subnormals too.
void draw_elementary(Draft& draft) {
  if (draft.index < pointwise_cases) return draw_pointwise(draft);
  draft.content = Content::noise;
  if (!draft.has_given_roi) draft.roi = {1100, 4};
  draw_operands(draft);
  Array& source = draft.result[draft.result.has("pSrc") ? "pSrc" : "pSrcDst"];
  if (!is_float(source.depth)) return;
  const auto [least, most] = source.depth == Depth::k16f   ? std::pair{-24, 15}
                             : source.depth == Depth::k32f ? std::pair{-149, 127}
                                                           : std::pair{-1074, 1023};
  for (int i = 0; i < static_cast<int>(source.count()); ++i) {
    const double sign = draft.random.integer(0, 3) == 0 ? -1 : 1;
    source.set(i, sign * std::ldexp(draft.random.real(1, 1.99), least + i % (most - least + 1)));
  }
}

Number square(const Operands& in) { return in[0] * in[0]; }

bool on_complex_integers(const Function& function) {
  return is_ours(function) && on_integers(function) && !on_reals(function);
}

// In float, one of the two sums under the roots cancels.
void complex_root(Case& call) {
  const Precision real(call);
  const auto root = [&](const Operands& in) -> Estimate {
    const Number value = std::sqrt(in[0]);
    const long double under = real.last_places(std::abs(in[0]));
    const auto error = [&](long double part) {
      return under / std::max(std::abs(part), std::sqrt(under));
    };
    return {value, Number(error(value.real()), error(value.imag()))};
  };
  write_elements(call, root, NPP_RND_ZERO);
}

template <class Formula>
void evaluate(Case& call, Precision real, Formula formula, NppRoundMode mode = NPP_RND_NEAR) {
  const auto estimate = [&](const Operands& in) -> Estimate {
    const long double value = formula(in[0].real());
    return {value, real.last_places(value)};
  };
  write_elements(call, estimate, mode);
}

Precision of_source(const Case& call) { return Precision(input_of(call).depth); }

void cube_root(Case& call) {
  evaluate(call, of_source(call), [](long double x) { return std::cbrt(x); });
}

void arctangent(Case& call) {
  evaluate(call, of_source(call), [](long double x) { return std::atan(x); });
}

void exponential(Case& call) {
  const Precision real(call);
  const bool truncates = output_of(call).depth == Depth::k64s && scale_factor(call) == 0;
  const auto power = [&](long double x) {
    return std::isnan(x) ? real.least_normal()
                         : std::clamp(std::exp(std::clamp(x, -800.0L, 800.0L)), real.least_normal(),
                                      real.greatest());
  };
  evaluate(call, real, power, truncates ? NPP_RND_ZERO : NPP_RND_NEAR);
}

void logarithm(Case& call) {
  const bool negative_is_lowest = !is_float(output_of(call).depth) && scale_factor(call) == 0;
  evaluate(call, of_source(call),
           [&](long double x) { return std::log(negative_is_lowest ? std::max(x, 0.0L) : x); });
}

// Only a power of ten gives a whole number or a tie, so there is one right answer.
void decibels(Case& call) {
  const auto level = [](const Operands& in) { return Estimate{10 * std::log10(in[0].real()), 0}; };
  write_elements(call, level, scale_factor(call) == 0 ? NPP_RND_ZERO : NPP_RND_NEAR);
}

const bool added =
    add_family("elementary",
               {.cases = pointwise_cases, .draw = draw_elementary, .unrecorded = 1}) &&
    add_reference("Sqr", elementwise<square>, on_integers) &&
    add_reference("Sqrt", complex_root, on_complex_integers) &&
    add_reference("Cubrt", cube_root, is_ours) && add_reference("Arctan", arctangent, is_ours) &&
    add_reference("Exp", exponential, is_ours) && add_reference("Ln", logarithm, is_ours) &&
    add_reference("Decibels", decibels, is_ours);

}  // namespace
}  // namespace harness

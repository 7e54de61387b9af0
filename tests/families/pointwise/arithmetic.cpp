#include "families/pointwise/elementwise.hpp"

namespace harness {
namespace {

// Each part is a sum of two products, of which either may be rounded first. Written out, because
// the library's product mends NaN and infinities.
Estimate complex_product(Number a, Number b, Precision real) {
  const long double error = real.last_places(std::abs(a) * std::abs(b));
  return {{a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()},
          Number(error, error)};
}

Estimate complex_quotient(Number above, Number below, Precision real) {
  const auto [turned, error] = complex_product(above, std::conj(below), real);
  const long double norm = real(below.real() * below.real() + below.imag() * below.imag());
  return {{real(turned.real()) / norm, real(turned.imag()) / norm},
          error.value_or(0) / norm + Number(1, 1) * real.last_places(0)};
}

// NPP's variants disagree about it.
NppRoundMode rounding_of_quotient(const Case& call) {
  if (call.has("eRoundMode")) return static_cast<NppRoundMode>(call["eRoundMode"][0]);
  const Parameter& output = output_of(call);
  if (output.is_complex && output.depth == Depth::k32s) return NPP_RND_ZERO;
  if (scale_factor(call) != 0 || name_has(*call.function, "32s16s")) return NPP_RND_NEAR;
  if (output.is_complex || output.depth == Depth::k32s) return NPP_RND_ZERO;
  if (!output.is_signal) return NPP_RND_NEAR;
  return output.depth == Depth::k8u ? NPP_RND_ZERO : NPP_RND_FINANCIAL;
}

void multiply_low(Case& call) {
  const Array& first = call["pSrc1"];
  const Array& second = call["pSrc2"];
  Array& out = call["pDst"];
  const int scale = scale_factor(call);
  for (std::size_t i = 0; i < out.count(); ++i) {
    const long double whole = std::rint(std::ldexp(first.exact(i) * second.exact(i), -scale));
    out.set(i, static_cast<Npp32s>(static_cast<Npp64s>(std::fmod(whole, 0x1p32L))));
  }
}

void divide_second(Case& call) { divide(call, 1); }

const bool added = add_reference("Add", elementwise<sum>, on_integers) &&
                   add_reference("Sub", elementwise<second_less_first>, on_integers) &&
                   add_reference("Mul", elementwise<product>, on_integers) &&
                   add_reference("Mul", multiply_complex_floats, on_complex_floats) &&
                   add_reference("Mul_Low", multiply_low, is_ours) &&
                   add_references({"Div", "Div_Round"}, divide_second, has_naive_quotient);

}  // namespace

bool on_complex_floats(const Function& function) {
  return is_ours(function) && !on_reals(function) && !on_integers(function);
}

void multiply_complex_floats(Case& call) {
  const Precision real(call);
  write_elements(call, [&](const Operands& in) { return complex_product(in[0], in[1], real); });
}

bool has_naive_quotient(const Function& function) {
  return is_ours(function) && (on_integers(function) || !on_reals(function));
}

void divide(Case& call, int dividend) {
  const Parameter& output = output_of(call);
  const Precision real =
      name_has(*call.function, "32s16s") ? Precision(Depth::k64f) : Precision(call);
  const bool zero_over_zero_saturates =
      output.depth == Depth::k8u && !output.is_signal && !output.keeps_alpha;
  const auto quotient = [&](const Operands& in) -> Estimate {
    const Number above = in.at(dividend);
    const Number below = in.at(1 - dividend);
    if (output.is_complex) return complex_quotient(above, below, real);
    if (zero_over_zero_saturates && below.real() == 0) return {INFINITY};
    return {real(above.real() / below.real())};
  };
  write_elements(call, quotient, rounding_of_quotient(call));
}

}  // namespace harness

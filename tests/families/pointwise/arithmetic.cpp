// Naive references for the pointwise ops whose results NPP gets wrong. A long double holds every
// integer sum and product exactly.
#include <algorithm>
#include <cmath>
#include <complex>

#include "families/pixels.hpp"

namespace harness {
namespace {

using Number = std::complex<long double>;
// The sources, then what was in place, and then the constants.
using Operands = std::array<Number, 3>;

std::vector<const Parameter*> operands_of(const Function& function) {
  std::vector<const Parameter*> operands;
  for (const Role role : {Role::source, Role::in_place, Role::table, Role::value}) {
    for (const Parameter& parameter : function.parameters) {
      if (parameter.role == role && parameter.tries.empty()) operands.push_back(&parameter);
    }
  }
  return operands;
}

template <Number (*formula)(const Operands&)>
void elementwise(Case& call) {
  const Parameter& output = output_of(call);
  Array& out = call[output.name];
  const std::size_t parts = output.is_complex ? 2 : 1;
  const std::size_t channels = out.channels / parts;
  const int scale = call.has("nScaleFactor") ? static_cast<int>(call["nScaleFactor"][0]) : 0;
  std::vector<std::pair<const Parameter*, const Array*>> operands;
  for (const Parameter* p : operands_of(*call.function)) operands.emplace_back(p, &call[p->name]);

  for (std::size_t i = 0; i < out.count() / parts; ++i) {
    if (output.keeps_alpha && i % channels == 3) continue;
    Operands in{};
    for (std::size_t k = 0; k < operands.size(); ++k) {
      const auto [parameter, array] = operands[k];
      const std::size_t at = parameter->is_image() ? i : i % channels;
      in.at(k) = parameter->is_complex ? Number(array->exact(2 * at), array->exact(2 * at + 1))
                                       : array->exact(at);
    }
    const Number result = formula(in);
    for (std::size_t part = 0; part < parts; ++part) {
      const long double value = std::ldexp(part == 0 ? result.real() : result.imag(), -scale);
      out.set_exact(i * parts + part, is_float(out.depth) ? value : std::rint(value));
    }
  }
}

Number sum(const Operands& in) { return in[0] + in[1]; }
Number first_less_second(const Operands& in) { return in[0] - in[1]; }
Number second_less_first(const Operands& in) { return in[1] - in[0]; }
Number product(const Operands& in) { return in[0] * in[1]; }
Number square(const Operands& in) { return in[0] * in[0]; }
Number product_added(const Operands& in) { return in[0] * in[1] + in[2]; }
Number absolute(const Operands& in) { return in[0].real() < 0 ? -in[0] : in[0]; }
Number byte_fraction(const Operands& in) { return std::floor(product(in).real() / 255); }
Number first(const Operands& in) { return in[0]; }

template <int Dividend, bool Truncates>
Number quotient(const Operands& in) {
  const long double exact = in[Dividend].real() / in[1 - Dividend].real();
  return Truncates ? std::trunc(exact) : exact;
}

Number shifted_right(const Operands& in) {
  return std::floor(std::ldexp(in[0].real(), -static_cast<int>(in[1].real())));
}

bool on_integers(const Function& function) {
  return std::ranges::none_of(function.parameters,
                              [](const Parameter& p) { return is_float(p.depth); });
}

bool on_reals(const Function& function) { return !function.parameters[0].is_complex; }

void threshold(Case& call) {
  const Array& in = input_of(call);
  const std::string op = call.function->op;
  const bool two_sided = call.has("aLevelsLT");
  const bool below = call.has("eComparison") ? call["eComparison"][0] < double{NPP_CMP_EQ}
                                             : op.starts_with("Threshold_LT");
  const Array& levels = call[two_sided ? "aLevelsLT" : "aLevels"];
  const Array& values = call[two_sided ? "aValuesLT" : call.has("aValues") ? "aValues" : "aLevels"];
  write_pixels(call, [&](int x, int y, int c) {
    const double value = in.at(x, y, c);
    if (below ? value < levels[c] : value > levels[c]) return values[c];
    return two_sided && value > call["aLevelsGT"][c] ? call["aValuesGT"][c] : value;
  });
}

bool fills_all(const Function& function) { return function.skeleton == std::string_view("map"); }

bool divides_32s(const Function& function) {
  return std::string_view(function.name).find("_32s") != std::string_view::npos &&
         on_reals(function);
}

// 32s truncates unless it is scaled.
template <int Dividend>
void divide(Case& call) {
  const bool is_scaled = call.has("nScaleFactor") && call["nScaleFactor"][0] != 0;
  if (is_scaled || output_of(call).depth != Depth::k32s)
    return elementwise<quotient<Dividend, false>>(call);
  elementwise<quotient<Dividend, true>>(call);
}

bool add_all() {
  const auto add = [](std::initializer_list<const char*> ops, Reference reference,
                      Applies applies) {
    for (const char* op : ops) add_reference(op, reference, applies);
  };
  add({"Add", "AddC", "AddDeviceC"}, elementwise<sum>, on_integers);
  add({"Sub", "SubCRev"}, elementwise<second_less_first>, on_integers);
  add({"SubC", "SubDeviceC"}, elementwise<first_less_second>, on_integers);
  add({"Mul", "MulC", "MulDeviceC"}, elementwise<product>, on_integers);
  add({"Sqr"}, elementwise<square>, on_integers);
  add({"AddProduct"}, elementwise<product_added>, on_integers);
  add({"MulDeviceCScale"}, elementwise<byte_fraction>, on_bytes);
  add({"RShiftC"}, elementwise<shifted_right>, nullptr);
  add({"Abs"}, elementwise<absolute>, nullptr);
  add({"Set"}, elementwise<first>, fills_all);
  add({"Div"}, divide<1>, divides_32s);
  add({"DivC", "DivDeviceC"}, divide<0>, divides_32s);
  add({"Threshold", "Threshold_LT", "Threshold_GT", "Threshold_Val", "Threshold_LTVal",
       "Threshold_GTVal", "Threshold_LTValGTVal"},
      threshold, on_reals);
  return true;
}

const bool added = add_all();

}  // namespace
}  // namespace harness

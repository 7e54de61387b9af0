#include "families/pointwise/elementwise.hpp"

namespace harness {
namespace {

Number first_less_second(const Operands& in) { return in[0] - in[1]; }
Number byte_fraction(const Operands& in) { return std::floor(product(in).real() / 255); }

Number whole_product(const Operands& in) {
  return std::round(static_cast<double>(in[0].real()) * static_cast<double>(in[1].real()));
}

bool mixes_64_bits(const Function& function) {
  return is_ours(function) && name_has(function, "_64f64s_");
}

void divide_first(Case& call) { divide(call, 0); }

const bool added =
    add_references({"AddC", "AddDeviceC"}, elementwise<sum>, on_integers) &&
    add_reference("SubCRev", elementwise<second_less_first>, on_integers) &&
    add_references({"SubC", "SubDeviceC"}, elementwise<first_less_second>, on_integers) &&
    add_references({"MulC", "MulDeviceC"}, elementwise<product>, on_integers) &&
    add_reference("MulC", multiply_complex_floats, on_complex_floats) &&
    add_reference("MulC", elementwise<whole_product>, mixes_64_bits) &&
    add_reference("MulDeviceCScale", elementwise<byte_fraction>, on_bytes) &&
    add_references({"DivC", "DivDeviceC"}, divide_first, has_naive_quotient);

}  // namespace
}  // namespace harness

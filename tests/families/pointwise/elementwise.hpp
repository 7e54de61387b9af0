// The loop of the pointwise references. A long double holds every integer sum and product exactly.
#pragma once

#include <complex>
#include <functional>

#include "families/pixels.hpp"

namespace harness {

using Number = std::complex<long double>;
// The sources, then what was in place, and then the constants.
using Operands = std::array<Number, 3>;

// A formula's value and, where it is computed in floating point, how far off each part may be.
struct Estimate {
  Number value;
  std::optional<Number> error = {};
};

// Sets each element to the formula's value. Integers are scaled, rounded and saturated.
void write_elements(Case& call, const std::function<Estimate(const Operands&)>& formula,
                    NppRoundMode mode = NPP_RND_NEAR);

template <Number (*formula)(const Operands&)>
void elementwise(Case& call) {
  write_elements(call, [](const Operands& in) { return Estimate{formula(in)}; });
}

long double rounded(long double value, NppRoundMode mode);
int scale_factor(const Case& call);

// The floating-point type that an op computes in.
class Precision {
 public:
  // Double if the result has 64 bits or is an integer of 32, and otherwise float.
  explicit Precision(const Case& call);
  explicit Precision(Depth depth) : is_double_(depth == Depth::k64f) {}

  long double operator()(long double value) const;
  long double least_normal() const;
  long double greatest() const;
  // Four units in the last place of a number of this size.
  long double last_places(long double size) const;

 private:
  bool is_double_;
};

bool on_integers(const Function& function);
inline bool on_reals(const Function& function) { return !function.parameters[0].is_complex; }

// What arithmetic.cpp shares with constants.cpp.
inline Number sum(const Operands& in) { return in[0] + in[1]; }
inline Number second_less_first(const Operands& in) { return in[1] - in[0]; }
inline Number product(const Operands& in) { return in[0] * in[1]; }
bool on_complex_floats(const Function& function);
void multiply_complex_floats(Case& call);
// Of the integers and the complex floats.
bool has_naive_quotient(const Function& function);
// `dividend` is its place among the operands.
void divide(Case& call, int dividend);

}  // namespace harness

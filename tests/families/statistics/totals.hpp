// What the references of sums, norms and measures share.
#pragma once

#include <algorithm>

#include "families/statistics/reductions.hpp"

namespace harness {

// An integer result is rounded, then scaled and rounded again.
inline void store(Case& call, int which, std::size_t index, long double value) {
  Array& result = *results_of(call).at(which);
  if (call.has("nScaleFactor")) {
    const auto factor = static_cast<int>(call["nScaleFactor"][0]);
    value = std::rint(std::ldexp(std::rint(value), -factor));
  }
  result.set_exact(index, value);
}

// Gives each channel `measure(samples)`.
template <class Measure>
void for_channels(Case& call, Measure measure) {
  const bool is_complex = find_parameter(*call.function, Role::result)->is_complex;
  for (std::size_t c = 0; const Samples& samples : samples_by_channel(call)) {
    const Exact value = measure(samples);
    store(call, 0, c++, value.real());
    if (is_complex) store(call, 0, c++, value.imag());
  }
}

// Magnitudes as the specs define them: of differences rounded to double.
class Magnitudes {
 public:
  explicit Magnitudes(const Case& call)
      : is_complex_(first_source(call).is_complex), is_float_(is_float(first_source(call).depth)) {}

  double distance(Exact a, Exact b = 0) const {
    return is_complex_ ? std::sqrt(square(a, b)) : std::abs(difference(a.real(), b.real()));
  }

  double square(Exact a, Exact b = 0) const {
    const double re = difference(a.real(), b.real());
    const double im = difference(a.imag(), b.imag());
    return std::fma(re, re, im * im);
  }

  double relative(Exact a, Exact b) const {
    if (distance(a, b) == 0) return 0;
    if (is_complex_) return std::sqrt(square(a, b) / std::max(square(a), square(b)));
    return distance(a, b) / std::max(distance(a), distance(b));
  }

 private:
  double difference(long double a, long double b) const {
    return is_float_ ? static_cast<double>(a) - static_cast<double>(b) : static_cast<double>(a - b);
  }

  bool is_complex_;
  bool is_float_;
};

}  // namespace harness

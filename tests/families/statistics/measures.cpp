// Naive errors and dot products, of images and signals.
#include <algorithm>
#include <cmath>

#include "families/statistics/totals.hpp"

namespace harness {
namespace {

// Written out, because the library's product mends NaN and infinities.
void dot_product(Case& call) {
  const bool both_complex = first_source(call).is_complex;
  for_channels(call, [&](const Samples& samples) {
    Exact sum = 0;
    for (const auto& [a, b, at] : samples) {
      sum += a.real() * b;
      if (both_complex) sum += a.imag() * Exact(-b.imag(), b.real());
    }
    return sum;
  });
}

void error(Case& call) {
  const Magnitudes of(call);
  const Samples samples = pooled_samples(call);
  const bool is_relative = op_has(call, "Relative");
  long double sum = 0;
  double largest = 0;
  for (const auto& [a, b, at] : samples) {
    const double error = is_relative ? of.relative(a, b) : of.distance(a, b);
    sum += error;
    largest = std::max(largest, error);
  }
  store(call, 0, 0, op_has(call, "Average") ? sum / samples.size() : largest);
}

bool add_all() {
  for (const std::string kind : {"", "Signal"}) {
    add_reference(kind + "DotProd", dot_product);
    for (const char* measure : {"Maximum", "Average", "MaximumRelative", "AverageRelative"}) {
      add_reference(kind + measure + "Error", error);
    }
  }
  return true;
}

const bool added = add_all();

}  // namespace
}  // namespace harness

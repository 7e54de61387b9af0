// Naive norms, of images and signals.
#include "families/statistics/totals.hpp"

namespace harness {
namespace {

long double norm_of(const Case& call, const Samples& samples) {
  const Magnitudes of(call);
  const bool is_peak = op_has(call, "Inf");
  const bool of_squares = op_has(call, "L2");
  long double norm = 0;
  for (const auto& [a, b, at] : samples) {
    const long double term = of_squares ? of.square(a, b) : of.distance(a, b);
    norm = is_peak ? std::max(norm, term) : norm + term;
  }
  return of_squares && !op_has(call, "Sqr") ? std::sqrt(norm) : norm;
}

void norm(Case& call) {
  for_channels(call, [&](const Samples& samples) { return norm_of(call, samples); });
}

void relative_norm(Case& call) {
  for_channels(call, [&](Samples samples) {
    const auto above = static_cast<double>(norm_of(call, samples));
    for (Sample& sample : samples) sample.a = 0;
    const auto below = static_cast<double>(norm_of(call, samples));
    if (above == 0) return 0.0;
    return above > 0 && below == 0 ? highest(first_source(call).depth) : above / below;
  });
}

bool add_all() {
  for (const std::string kind : {"", "Signal"}) {
    for (const char* order : {"Inf", "L1", "L2", "L2Sqr"}) {
      add_reference(kind + "Norm_" + order, norm);
      add_reference(kind + "NormDiff_" + order, norm);
      add_reference(kind + "NormRel_" + order, relative_norm);
    }
  }
  return true;
}

const bool added = add_all();

}  // namespace
}  // namespace harness

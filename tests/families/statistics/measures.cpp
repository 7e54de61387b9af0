// Naive sums, deviations, norms, errors and dot products, of images and signals.
#include <algorithm>
#include <cmath>

#include "families/statistics/reductions.hpp"

namespace harness {
namespace {

// An integer result is rounded, then scaled and rounded again.
void store(Case& call, int which, std::size_t index, long double value) {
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

Exact sum_of(const Samples& samples) {
  Exact sum = 0;
  for (const Sample& sample : samples) sum += sample.a;
  return sum;
}

Exact mean_of(const Samples& samples) {
  return sum_of(samples) / std::max<long double>(samples.size(), 1);
}

void sum(Case& call) { for_channels(call, sum_of); }
void mean(Case& call) { for_channels(call, mean_of); }

void sum_of_logarithms(Case& call) {
  for_channels(call, [](const Samples& samples) {
    long double sum = 0;
    for (const Sample& sample : samples) sum += std::log(sample.a.real());
    return sum;
  });
}

void deviation(Case& call) {
  const Samples samples = pooled_samples(call);
  const bool is_whole = call.has("nScaleFactor");
  const long double mean = mean_of(samples).real();
  long double spread = 0;
  for (const Sample& sample : samples) {
    const long double distance = sample.a.real() - (is_whole ? std::rint(mean) : mean);
    spread += distance * distance;
  }
  const std::size_t count = samples.size() - (first_source(call).is_signal ? 1 : 0);
  const long double root = std::sqrt(spread / std::max<long double>(count, 1));
  const bool has_mean = call.has("pMean");
  if (has_mean) store(call, 0, 0, mean);
  store(call, has_mean ? 1 : 0, 0, is_whole ? std::floor(root) : root);
}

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

bool add_references() {
  for (const std::string kind : {"", "Signal"}) {
    add_reference(kind + "Sum", sum);
    add_reference(kind + "Mean", mean);
    add_reference(kind + "DotProd", dot_product);
    for (const char* order : {"Inf", "L1", "L2", "L2Sqr"}) {
      add_reference(kind + "Norm_" + order, norm);
      add_reference(kind + "NormDiff_" + order, norm);
      add_reference(kind + "NormRel_" + order, relative_norm);
    }
    for (const char* measure : {"Maximum", "Average", "MaximumRelative", "AverageRelative"}) {
      add_reference(kind + measure + "Error", error);
    }
  }
  for (const char* op : {"Mean_StdDev", "SignalMeanStdDev", "SignalStdDev"}) {
    add_reference(op, deviation);
  }
  return add_reference("SumLn", sum_of_logarithms);
}

const bool added = add_references();

}  // namespace
}  // namespace harness

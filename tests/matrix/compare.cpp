#include "matrix/compare.hpp"

#include <algorithm>
#include <cmath>

namespace harness {
namespace {

double largest_magnitude(const Array& array) {
  double largest = 0;
  for (std::size_t i = 0; i < array.count(); ++i) {
    if (std::isfinite(array[i])) largest = std::max(largest, std::abs(array[i]));
  }
  return largest;
}

double last_place(Depth depth) {
  return depth == Depth::k16f ? 0x1p-10 : size_of(depth) == sizeof(double) ? 0x1p-52 : 0x1p-23;
}

bool holds(Bounds bounds, long double value) {
  if (std::isnan(bounds.low)) return std::isnan(value);
  if (std::isnan(value)) return bounds.low == -INFINITY && bounds.high == INFINITY;
  return bounds.low <= value && value <= bounds.high;
}

// Rounding another way moves half of all integers by a unit, where a float's error moves few.
testing::AssertionResult few_are_off(const Array& actual, const Array& expected,
                                     Tolerance tolerance) {
  constexpr double by_chance = 4;  // A small image is no sample.
  const Judge judge(expected, {.ulps = tolerance.ulps});
  double off = 0;
  double drift = 0;
  for (std::size_t i = 0; i < expected.count(); ++i) {
    if (judge.accepts(actual.exact(i), expected.exact(i))) continue;
    off += 1;
    drift += actual[i] > expected[i] ? 1 : -1;
  }
  const auto count = static_cast<double>(expected.count());
  if (off <= tolerance.share * count + by_chance &&
      std::abs(drift) <= tolerance.mean * count + by_chance) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "a share of " << off / count << " of " << count
                                     << " is off, with a mean error of " << drift / count;
}

testing::AssertionResult same_numbers(const Array& actual, const Array& expected,
                                      Tolerance tolerance, bool is_flat) {
  if (actual.bytes == expected.bytes) return testing::AssertionSuccess();
  const Judge judge(expected, tolerance);
  std::size_t wrong = 0;
  std::size_t first = 0;
  double worst = 0;
  for (std::size_t i = 0; i < expected.count(); ++i) {
    const auto bounds = expected.allowed.empty() ? std::nullopt : expected.allowed[i];
    if (bounds ? holds(*bounds, actual.exact(i))
               : judge.accepts(actual.exact(i), expected.exact(i)))
      continue;
    if (wrong++ == 0) first = i;
    worst = std::fmax(worst, std::abs(actual[i] - expected[i]));
  }
  if (wrong == 0) {
    // In a flat image one rounding decides every pixel.
    const bool is_sample = !is_float(expected.depth) && expected.allowed.empty() && !is_flat;
    return is_sample ? few_are_off(actual, expected, tolerance) : testing::AssertionSuccess();
  }
  const std::size_t pixel = first / expected.channels;
  return testing::AssertionFailure()
         << wrong << " of " << expected.count() << " differ, by up to " << worst << "; first at x "
         << pixel % expected.size.width << ", y " << pixel / expected.size.width << ", channel "
         << first % expected.channels << ": " << actual[first] << " for " << expected[first];
}

}  // namespace

Judge::Judge(const Array& array, Tolerance tolerance)
    : allowed_(is_float(array.depth) ? tolerance.relative * largest_magnitude(array)
                                     : tolerance.units),
      share_(tolerance.ulps * last_place(array.depth)) {}

bool Judge::accepts(long double actual, long double expected) const {
  if (std::isnan(actual) || std::isnan(expected)) return std::isnan(actual) && std::isnan(expected);
  if (actual == expected) return allowed_ > 0 || std::signbit(actual) == std::signbit(expected);
  return std::isfinite(actual - expected) &&
         std::abs(actual - expected) <= allowed_ + share_ * std::abs(expected);
}

testing::AssertionResult same_results(const Case& actual, const Case& expected,
                                      Tolerance tolerance) {
  for (const Parameter& parameter : expected.function->parameters) {
    if (!parameter.is_written()) continue;
    const std::vector<Array>& arrays = expected.arguments.at(parameter.name);
    for (std::size_t i = 0; i < arrays.size(); ++i) {
      auto verdict = same_numbers(actual.arguments.at(parameter.name).at(i), arrays[i], tolerance,
                                  expected.traits.contains("ties"));
      if (!verdict) return verdict << " in " << parameter.name << "; " << expected.label;
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace harness

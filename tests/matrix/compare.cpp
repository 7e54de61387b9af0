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

testing::AssertionResult same_numbers(const Array& actual, const Array& expected,
                                      Tolerance tolerance) {
  if (actual.bytes == expected.bytes) return testing::AssertionSuccess();
  const Judge judge(expected, tolerance);
  std::size_t wrong = 0;
  std::size_t first = 0;
  double worst = 0;
  for (std::size_t i = 0; i < expected.count(); ++i) {
    if (judge.accepts(actual.exact(i), expected.exact(i))) continue;
    if (wrong++ == 0) first = i;
    worst = std::fmax(worst, std::abs(actual[i] - expected[i]));
  }
  if (wrong == 0) return testing::AssertionSuccess();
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
      auto verdict = same_numbers(actual.arguments.at(parameter.name).at(i), arrays[i], tolerance);
      if (!verdict) return verdict << " in " << parameter.name << "; " << expected.label;
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace harness

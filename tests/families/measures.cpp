#include <algorithm>
#include <cmath>

#include "families/pixels.hpp"

namespace harness {
namespace {

void dot_product(Case& call) {
  const Array& a = call["pSrc1"];
  const Array& b = call["pSrc2"];
  Array& results = call["aDp"];
  for (std::size_t c = 0; c < results.count(); ++c) {
    long double sum = 0;
    for (std::size_t i = c; i < a.count(); i += a.channels)
      sum += static_cast<long double>(a[i]) * b[i];
    results.set(c, static_cast<double>(sum));
  }
}

template <bool Relative, bool Average>
void error(Case& call) {
  const Array& a = call["pSrc1"];
  const Array& b = call["pSrc2"];
  long double sum = 0;
  double largest = 0;
  for (std::size_t i = 0; i < a.count(); ++i) {
    const double difference = std::abs(a[i] - b[i]);
    const double error =
        Relative && difference != 0 ? difference / std::max(a[i], b[i]) : difference;
    sum += error;
    largest = std::max(largest, error);
  }
  call["pError"].set(0,
                     Average ? static_cast<double>(sum) / static_cast<double>(a.count()) : largest);
}

const bool added = add_reference("DotProd", dot_product) &&
                   add_reference("MaximumError", error<false, false>) &&
                   add_reference("AverageError", error<false, true>) &&
                   add_reference("MaximumRelativeError", error<true, false>) &&
                   add_reference("AverageRelativeError", error<true, true>);

}  // namespace
}  // namespace harness

#include "families/pointwise/elementwise.hpp"

namespace harness {
namespace {

void cauchy(Case& call) {
  const Precision real(call);
  const long double width = call["nParam"][0];
  write_elements(call, [&](const Operands& in) -> Estimate {
    const long double ratio = in[0].real() / width;
    const long double value = std::log1p(real(ratio * ratio)) / 2;
    // The 1 under the logarithm takes the low bits of a small square.
    return {value, real.last_places(value + 0.25)};
  });
}

const bool added = add_reference("Cauchy", cauchy, is_ours);

}  // namespace
}  // namespace harness

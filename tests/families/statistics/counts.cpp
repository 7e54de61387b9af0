// Naive counts in a range, and zero crossings.
#include <algorithm>
#include <cmath>

#include "families/statistics/reductions.hpp"

namespace harness {
namespace {

void count_in_range(Case& call) {
  const bool is_strict = first_source(call).is_signal;
  for (std::size_t c = 0; const Samples& samples : samples_by_channel(call)) {
    const double low = call["aLowerBound"][c];
    const double high = call["aUpperBound"][c];
    call["aCounts"].set(c++, std::ranges::count_if(samples, [&](const Sample& sample) {
                          const long double value = sample.a.real();
                          return is_strict ? low < value && value < high
                                           : low <= value && value <= high;
                        }));
  }
}

void zero_crossings(Case& call) {
  const Array& signal = call["pSrc"];
  const auto type = static_cast<int>(call["tZCType"][0]);
  const auto sign = [&](std::size_t i) { return signal[i] > 0 ? 1 : signal[i] < 0 ? -1 : 0; };
  double crossings = 0;
  for (std::size_t i = 1; i < signal.count(); ++i) {
    if (type == nppZCR && sign(i - 1) * sign(i) < 0) crossings += 1;
    if (type == nppZCXor && (sign(i - 1) < 0) != (sign(i) < 0)) crossings += 1;
    if (type == nppZCC) crossings += std::abs(sign(i) - sign(i - 1)) / 2.0;
  }
  call["pValZC"].set(0, crossings);
}

const bool added = add_references({"CountInRange", "SignalCountInRange"}, count_in_range) &&
                   add_reference("ZeroCrossing", zero_crossings);

}  // namespace
}  // namespace harness

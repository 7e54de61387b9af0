#include <cstdint>

#include "harness/draft.hpp"

namespace harness {
namespace {

void running_sum(Case& call) {
  const Array& signal = call["pSrc"];
  Array& sums = call["pDst"];
  std::int64_t sum = 0;
  for (std::size_t i = 0; i < signal.count(); ++i) {
    sums.set(i, static_cast<std::int32_t>(sum));
    sum += static_cast<std::int64_t>(signal[i]);
  }
}

const bool added = add_reference("SignalIntegral", running_sum);

}  // namespace
}  // namespace harness

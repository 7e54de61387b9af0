// The values that a reduction's call is about, for its family and its naive references.
#pragma once

#include <complex>

#include "families/pixels.hpp"

namespace harness {

// Holds any 64-bit integer.
using Exact = std::complex<long double>;

struct Sample {
  Exact a;
  Exact b;  // 0 where there is one source
  NppiPoint at;
};

using Samples = std::vector<Sample>;

// For each channel that has a result, the pixels that any mask keeps, in row order.
std::vector<Samples> samples_by_channel(const Case& call);
// All channels' together.
Samples pooled_samples(const Case& call);

inline const Parameter& first_source(const Case& call) { return call.function->parameters[0]; }

// In the order of the parameters.
inline std::vector<Array*> results_of(Case& call) {
  std::vector<Array*> results;
  for (const Parameter& parameter : call.function->parameters) {
    if (parameter.is_written()) results.push_back(&call[parameter.name]);
  }
  return results;
}

inline bool op_has(const Case& call, std::string_view word) {
  return std::string_view(call.function->op).find(word) != std::string_view::npos;
}

}  // namespace harness

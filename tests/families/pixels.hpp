// Loops for the naive references.
#pragma once

#include <cmath>

#include "harness/draft.hpp"

namespace harness {

inline const Parameter& output_of(const Case& call) {
  const Parameter* in_place = find_parameter(*call.function, Role::in_place);
  return in_place != nullptr ? *in_place : *find_parameter(*call.function, Role::destination);
}

inline const Array& input_of(const Case& call) {
  return call[call.has("pSrc") ? "pSrc" : "pSrcDst"];
}

inline int computed_channels(const Parameter& image) {
  return image.channels - (image.keeps_alpha ? 1 : 0);
}

inline bool on_bytes(const Function& function) {
  return function.parameters[0].depth == Depth::k8u;
}

// For a reference that knows a family's habits by the names of pixmill's own variants.
inline bool is_ours(const Function& function) { return !function.is_users; }

inline bool name_has(const Function& function, std::string_view word) {
  return std::string_view(function.name).find(word) != std::string_view::npos;
}

// For Array::allow(), which truncates them if its numbers are integers.
inline Bounds within(long double value, long double error) {
  return std::isfinite(value) ? Bounds{value - error, value + error} : Bounds{value, value};
}

inline Bounds rounded_within(long double value, long double error) {
  return {std::round(value - error), std::round(value + error)};
}

// Sets each computed channel of each pixel in the ROI to `value(x, y, channel)`, which is a number
// or its Bounds.
template <class Value>
void write_pixels(Case& call, Value value) {
  const Parameter& output = output_of(call);
  Array& image = call[output.name];
  const NppiSize roi = call.roi();
  for (int y = 0; y < roi.height; ++y) {
    for (int x = 0; x < roi.width; ++x) {
      for (int c = 0; c < computed_channels(output); ++c) {
        if constexpr (std::is_same_v<decltype(value(x, y, c)), Bounds>) {
          image.allow(image.index(x, y, c), value(x, y, c));
        } else {
          image.set(image.index(x, y, c), value(x, y, c));
        }
      }
    }
  }
}

}  // namespace harness

// Loops for the naive references.
#pragma once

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

// Sets each computed channel of each pixel in the ROI to `value(x, y, channel)`.
template <class Value>
void write_pixels(Case& call, Value value) {
  const Parameter& output = output_of(call);
  Array& image = call[output.name];
  const NppiSize roi = call.roi();
  for (int y = 0; y < roi.height; ++y) {
    for (int x = 0; x < roi.width; ++x) {
      for (int c = 0; c < computed_channels(output); ++c)
        image.set(image.index(x, y, c), value(x, y, c));
    }
  }
}

}  // namespace harness

// What the references of the quality measures share.
#pragma once

#include "families/pixels.hpp"

namespace harness {

// One channel of an image.
struct Grey {
  int width;
  int height;
  Numbers values;

  Grey(int width, int height)
      : width(width), height(height), values(static_cast<std::size_t>(width) * height) {}

  Grey(const Array& image, int channel) : Grey(image.size.width, image.size.height) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = image[i * image.channels + channel];
  }

  double& at(int x, int y) { return values[static_cast<std::size_t>(y) * width + x]; }
  double at(int x, int y) const { return values[static_cast<std::size_t>(y) * width + x]; }
};

// A reference that applies `Measure` to each channel of each pair.
template <double (*Measure)(const Grey& a, const Grey& b)>
void measure_pairs(Case& call) {
  Array& results = call[find_parameter(*call.function, Role::result)->name];
  std::size_t next = 0;
  for (std::size_t pair = 0; pair < call.arguments.at("pSrc1").size(); ++pair) {
    for (int c = 0; c < computed_channels(call.parameter("pSrc1")); ++c) {
      results.set(next++, Measure({call.arguments.at("pSrc1")[pair], c},
                                  {call.arguments.at("pSrc2")[pair], c}));
    }
  }
}

}  // namespace harness

#include "families/colour/colour_image.hpp"

namespace harness {
namespace {

// From the standards' definitions, in double.
void decode_video(Case& call) {
  const auto space = static_cast<int>(call["eColourSpace"][0]);
  const bool is_709 = space == PIXMILL_BT709_LIMITED || space == PIXMILL_BT709_FULL;
  const bool is_limited = space == PIXMILL_BT601_LIMITED || space == PIXMILL_BT709_LIMITED;
  const double red = is_709 ? 0.2126 : 0.299;
  const double blue = is_709 ? 0.0722 : 0.114;
  const ColourImage from(call, false);
  write_pixels(call, [&](int x, int y, int c) {
    const double luma = is_limited ? (from.get(x, y, 0) - 16) / 219.0 : from.get(x, y, 0) / 255.0;
    const auto chroma = [&](int k) {
      return (from.get(x, y, k) - 128.0) / (is_limited ? 224 : 255);
    };
    const double r = luma + 2 * (1 - red) * chroma(2);
    const double b = luma + 2 * (1 - blue) * chroma(1);
    return std::round(255 * std::array{r, (luma - red * r - blue * b) / (1 - red - blue), b}[c]);
  });
}

const bool added = add_reference("VideoToRGB", decode_video);

}  // namespace
}  // namespace harness

#include <algorithm>
#include <limits>

#include "families/colour/colour_image.hpp"

namespace harness {
namespace {

Row twist_row(const Case& call, int c) {
  Row row;
  for (int i = 0; i < 4; ++i) row[i] = static_cast<float>(call["aTwist"][4 * c + i]);
  return row;
}

void twist_to_chroma(Case& call) {
  const ColourImage to(call, true);
  if (call.roi().width % to.across != 0 || call.roi().height % to.down != 0) return;
  write_blocks(call, [&](const std::vector<Rgb>& block, int c) {
    Rgb mean{};
    for (const Rgb& pixel : block) {
      for (int k = 0; k < 3; ++k) mean[k] += pixel[k] / static_cast<float>(block.size());
    }
    return std::round(affine(twist_row(call, c), mean));
  });
}

void twist(Case& call) {
  Case before = call;
  const ColourImage from(before, false);
  const ColourImage to(call, true);
  const Parameter& image = output_of(call);
  const int channels = std::max(image.pointers, computed_channels(image));
  const float limit = image.depth == Depth::k32f ? std::numeric_limits<float>::max() : INFINITY;
  for (int c = 0; c < channels; ++c) {
    const Row row = twist_row(call, std::min(c, 2));
    for (int y = 0; y < call.roi().height; ++y) {
      for (int x = 0; x < call.roi().width; ++x) {
        const auto in = [&](int k) { return from.get(x, y, k); };
        const float value = channels == 1   ? std::fma(row[0], in(0), row[3])
                            : channels == 2 ? std::fma(row[0], in(0), row[1] * in(1)) + row[3]
                                            : affine(row, {in(0), in(1), in(2)});
        to.set(x, y, c, c == 3 ? in(3) : std::clamp(value, -limit, limit));
      }
    }
  }
}

// The offsets are added to the inputs.
void twist_from_chroma(Case& call) {
  if (call.roi().width % 2 != 0) return;
  const std::array rows{twist_row(call, 0), twist_row(call, 1), twist_row(call, 2)};
  const double error = 1e-6 * highest(call["pDst"].depth);
  write_colours(call, call.roi(), [&](const Colour& yuv) {
    std::array<Bounds, 3> rgb{};
    for (int c = 0; c < 3; ++c) {
      double sum = 0;
      for (int k = 0; k < 3; ++k) sum += rows[c][k] * (yuv[k] + rows[k][3]);
      rgb[c] = rounded_within(sum, error);
    }
    return rgb;
  });
}

bool reads_packed_pairs(const Function& function) {
  return is_ours(function) && name_has(function, "_C2C3R");
}

const bool added = add_reference("ColorTwist", twist) &&
                   add_reference("RGBToYUV_ColorTwist", twist_to_chroma) &&
                   add_reference("YUVToRGB_ColorTwist", twist_from_chroma, reads_packed_pairs);

}  // namespace
}  // namespace harness

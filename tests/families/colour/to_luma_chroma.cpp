#include <algorithm>

#include "families/colour/colour_image.hpp"

namespace harness {
namespace {

using Matrix = std::array<Row, 3>;

constexpr Matrix bt601{
    {{0.257, 0.504, 0.098, 16}, {-0.148, -0.291, 0.439, 128}, {0.439, -0.368, -0.071, 128}}};
constexpr Matrix hdtv{
    {{0.213, 0.715, 0.072, 0}, {-0.117, -0.394, 0.511, 128}, {0.511, -0.464, -0.047, 128}}};
constexpr Matrix jpeg{
    {{0.299, 0.587, 0.114, 0}, {-0.168736, -0.331264, 0.5, 128}, {0.5, -0.418688, -0.081312, 128}}};

// Chroma is the mean of its block's results.
template <float (*channel_of)(Rgb, int)>
void encode(Case& call) {
  write_blocks(call, [](const std::vector<Rgb>& block, int c) {
    double sum = 0;
    for (const Rgb& pixel : block)
      sum += std::clamp(std::trunc(channel_of(pixel, c)), 0.0F, 255.0F);
    return sum / static_cast<double>(block.size());
  });
}

float to_bt601(Rgb pixel, int c) { return affine(bt601[c], pixel); }
float to_jpeg(Rgb pixel, int c) { return affine(jpeg[c], pixel); }

float to_hdtv(Rgb pixel, int c) {
  const float value = affine(hdtv[c], pixel);
  return c == 0 ? value : std::clamp(value, 1.0F, 254.0F);
}

float to_analogue(Rgb pixel, int c) {
  const float luma = affine(jpeg[0], pixel);
  return std::array{luma, std::fma(0.492F, pixel[2] - luma, 128.0F),
                    std::fma(0.877F, pixel[0] - luma, 128.0F)}[c];
}

float from_linear_light(Rgb pixel, int c) {
  for (float& value : pixel) {
    const double x = value / 255.0;
    value = static_cast<float>(
        std::floor(255 * (x < 0.018 ? 4.5 * x : 1.099 * std::pow(x, 0.45) - 0.099) + 1e-9));
  }
  return to_bt601(pixel, c);
}

bool writes_packed_pairs(const Function& function) {
  return is_ours(function) && name_has(function, "C2R");
}

const bool added = add_reference("RGBToYCbCr_JPEG", encode<to_jpeg>) &&
                   add_reference("RGBToCbYCr422Gamma", encode<from_linear_light>) &&
                   add_reference("RGBToYUV", encode<to_analogue>, writes_packed_pairs) &&
                   add_reference("RGBToYCbCr", encode<to_bt601>, writes_packed_pairs) &&
                   add_reference("RGBToYCbCr_709HDTV", encode<to_hdtv>, writes_packed_pairs);

}  // namespace
}  // namespace harness

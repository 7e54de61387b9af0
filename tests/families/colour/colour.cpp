// Colour conversions, with references for those that NPP gets wrong somewhere.
#include <cmath>

#include "families/colour/colour_image.hpp"

namespace harness {
namespace {

void draw_matrices(Draft& draft) {
  const bool whole_offsets = draft.index % 3 != 1;
  const bool red_luma = draft.index % 3 != 1 && name_has(draft.result, "RGBToYUV422");
  for (const Parameter& parameter : draft.result.function->parameters) {
    if (parameter.role != Role::value || parameter.by_value || parameter.depth != Depth::k32f)
      continue;
    // Hundredths, so that many sums fall on a tie.
    Numbers numbers(parameter.numbers);
    for (double& number : numbers) number = draft.random.integer(-50, 100) / 100.0;
    if (parameter.numbers == 12) {
      for (const int i : {3, 7, 11})
        numbers[i] = whole_offsets ? std::round(numbers[i] * 40) : numbers[i] * 40;
      if (red_luma) numbers[1] = numbers[2] = 0;
      if (!whole_offsets)
        draft.result.traits.insert({"fractional offsets", "luma from all channels"});
    }
    draft.set(parameter.name, numbers);
  }
}

void draw_colour(Draft& draft) {
  choose_roi(draft);
  Case& call = draft.result;
  const ColourImage from(call, false);
  const bool refuses_odd_width = (name_has(call, "nppiNV") || name_has(call, "pixmillNV")) &&
                                 !name_has(call, "Twist") && !name_has(call, "YUV");
  if (refuses_odd_width) draft.roi.width += draft.roi.width % 2;
  // NV12 has one step, which at an odd width may be too short for the last pair of chroma.
  if (name_has(call, "NV12ToYUV420")) {
    draft.add_image("pSrc", draft.roi);
    draft.add_image("pSrc", {std::max(1, draft.roi.width / 2 * 2), (draft.roi.height + 1) / 2});
  } else {
    from.draw(draft);
  }
  if (!call.has("pSrcDst")) ColourImage(call, true).draw(draft);
  draw_matrices(draft);
  if (draft.roi.width % 2 == 1) call.traits.insert("odd width");
  if ((name_has(call, "Gamma_") || name_has(call, "ToBGR_JPEG")) && draft.roi.width > 170)
    call.traits.insert("wide");
  if (name_has(call, "nppiYUV420To") && name_has(call, "8u_P3C4R") && draft.roi.width % 256 != 0)
    call.traits.insert("narrow");
  if (name_has(call, "NV21")) call.traits.insert("coloured");
}

using Row = std::array<float, 4>;
using Rgb = std::array<float, 3>;

float affine(const Row& row, const Rgb& x) {
  return std::fma(row[2], x[2], std::fma(row[0], x[0], row[1] * x[1])) + row[3];
}

Row twist_row(const Case& call, int c) {
  Row row;
  for (int i = 0; i < 4; ++i) row[i] = static_cast<float>(call["aTwist"][4 * c + i]);
  return row;
}

// Sets each sample of the whole blocks to `value(the source's pixels in its block, channel)`.
template <class Value>
void write_blocks(Case& call, Value value) {
  const ColourImage from(call, false);
  const ColourImage to(call, true);
  const auto [width, height] = call.roi();
  for (int c = 0; c < 3; ++c) {
    const int across = c == 0 ? 1 : to.across;
    const int down = c == 0 ? 1 : to.down;
    for (int y = 0; y < height - height % to.down; y += down) {
      for (int x = 0; x < width - width % to.across; x += across) {
        std::vector<Rgb> block(std::size_t{1} * across * down);
        for (int i = 0; i < across * down; ++i) {
          for (int k = 0; k < 3; ++k) block[i][k] = from.get(x + i % across, y + i / across, k);
        }
        to.set(x, y, c, value(block, c));
      }
    }
  }
}

void encode(Case& call, const std::array<Row, 3>& matrix, double (*curve)(double)) {
  write_blocks(call, [&](const std::vector<Rgb>& block, int c) {
    double sum = 0;
    for (Rgb pixel : block) {
      for (float& value : pixel) value = static_cast<float>(curve(value));
      sum += std::min(255.0F, std::trunc(affine(matrix[c], pixel)));
    }
    return sum / static_cast<double>(block.size());
  });
}

void encode_jpeg(Case& call) {
  encode(call,
         {{{0.299, 0.587, 0.114, 0},
           {-0.168736, -0.331264, 0.5, 128},
           {0.5, -0.418688, -0.081312, 128}}},
         [](double value) { return value; });
}

void encode_linear_light(Case& call) {
  encode(
      call,
      {{{0.257, 0.504, 0.098, 16}, {-0.148, -0.291, 0.439, 128}, {0.439, -0.368, -0.071, 128}}},
      [](double value) {
        const double x = value / 255;
        return std::floor(255 * (x < 0.018 ? 4.5 * x : 1.099 * std::pow(x, 0.45) - 0.099) + 1e-9);
      });
}

void decode_nv21(Case& call) {
  const ColourImage from(call, false);
  const bool reversed = name_has(call, "BGR");
  write_pixels(call, [&](int x, int y, int c) {
    const float luma = from.get(x, y, 0);
    const float cb = from.get(x, y, 1) - 128;
    const float cr = from.get(x, y, 2) - 128;
    return Row{std::fma(1.402F, cr, luma),
               std::fma(-0.7141363F, cr, std::fma(-0.3441363F, cb, luma)),
               std::fma(1.772F, cb, luma), 255}[reversed && c < 3 ? 2 - c : c];
  });
}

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

const bool added = add_family("colour", {colour_cases, draw_colour}) &&
                   add_reference("RGBToYCbCr_JPEG", encode_jpeg) &&
                   add_reference("RGBToCbYCr422Gamma", encode_linear_light) &&
                   add_reference("VideoToRGB", decode_video) &&
                   add_reference("NV21ToRGB", decode_nv21) && add_reference("ColorTwist", twist) &&
                   add_reference("RGBToYUV_ColorTwist", twist_to_chroma);

}  // namespace
}  // namespace harness

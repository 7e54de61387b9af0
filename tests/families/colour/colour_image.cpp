// Draws the colour conversions, and reads and writes their images for the references.
#include "families/colour/colour_image.hpp"

#include <algorithm>

namespace harness {
namespace {

// In a name such as nppiRGBToYUV420_8u_P3R, what stands before "To" or after it.
std::string_view model_in(std::string_view name, bool written) {
  name.remove_prefix(std::min(name.size(), name.find_first_not_of("abcdefghijklmnopqrstuvwxyz")));
  name = name.substr(0, name.find('_'));
  const std::size_t to = name.find("To", 1);
  if (to == std::string_view::npos) return name;
  return written ? name.substr(to + 2) : name.substr(0, to);
}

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
  if (draft.roi.width == 1) call.traits.insert("one column");
  if ((name_has(call, "Gamma_") || name_has(call, "ToBGR_JPEG")) && draft.roi.width > 170)
    call.traits.insert("wide");
  if (name_has(call, "nppiYUV420To") && name_has(call, "8u_P3C4R") && draft.roi.width % 256 != 0)
    call.traits.insert("narrow");
  if (name_has(call, "NV21")) call.traits.insert("coloured");
}

const bool added = add_family("colour", {colour_cases, draw_colour});

}  // namespace

ColourImage::ColourImage(Case& call, bool written) : call_(call) {
  model_ = model_in(call.function->name, written);
  across = says("411") ? 4 : says("42") || says("NV") ? 2 : 1;
  down = says("420") || says("NV") ? 2 : 1;
  for (const Parameter& image : call.function->parameters) {
    if (image.role != (written ? Role::source : Role::destination) && image.is_image()) {
      for (int i = 0; i < std::max(1, image.pointers); ++i) planes_.push_back({&image, i});
    }
  }
}

std::pair<Array*, std::size_t> ColourImage::find(int x, int y, int c) const {
  if (says("BGR") && c < 3) c = 2 - c;
  if ((says("YCrCb") || says("NV21")) && c > 0) c = 3 - c;
  const Plane plane = planes_[std::min<std::size_t>(c, planes_.size() - 1)];
  Array& array = call_.arguments.at(plane.parameter->name)[plane.index];
  if (planes_.size() == 1 && across == 1) return {&array, array.index(x, y, c)};
  if (planes_.size() == 1) {
    const std::string_view name = call_.function->name;
    const int luma = says("CbY") || name.find("ColorTwist") != name.npos ? 1 : 0;
    return {&array, c == 0 ? array.index(x, y, luma) : array.index(x / 2 * 2 + c - 1, y, 1 - luma)};
  }
  if (c == 0) return {&array, array.index(x, y)};
  return {&array, array.index(planes_.size() == 2 ? x / across * 2 + c - 1 : x / across, y / down)};
}

void write_blocks(Case& call, const std::function<double(const std::vector<Rgb>&, int)>& value) {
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

void write_colours(Case& call, NppiSize size,
                   const std::function<std::array<Bounds, 3>(const Colour&)>& convert) {
  const ColourImage from(call, false);
  const ColourImage to(call, true);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const auto bounds = convert({from.get(x, y, 0), from.get(x, y, 1), from.get(x, y, 2)});
      for (int c = 0; c < 3; ++c) to.allow(x, y, c, bounds[c]);
    }
  }
}

}  // namespace harness

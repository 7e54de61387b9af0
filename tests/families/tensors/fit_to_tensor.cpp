#include "families/geometry/wide_filter.hpp"
#include "families/pixels.hpp"

namespace harness {
namespace {

// A benchmark takes one frame of its scene, or 64 pictures of 500 by 375, to 224 by 224.
void draw(Draft& draft) {
  const bool is_list = has_parameter(draft, "nBatchSize");
  const bool is_video = has_parameter(draft, "eColourSpace");
  const int count = !is_list ? 1 : draft.benchmark ? 64 : 1 + draft.index % 3;
  const NppiSize scene = is_list ? NppiSize{500, 376} : draft.roi;
  if (draft.benchmark) draft.roi = {224, 224};
  for (int i = 0; i < count; ++i) {
    NppiSize size = draft.benchmark ? scene : draw_source_size(draft);
    if (!draft.benchmark) size.width += 5 * i;
    if (is_video) size = {(size.width + 1) / 2 * 2, (size.height + 1) / 2 * 2};
    draft.add_image("pSrc", size);
    if (is_video) draft.add_image("pSrc", {size.width, size.height / 2});
    draft.result.arguments["oSrcROI"].emplace_back(Depth::k32s,
                                                   numbers_of(draw_roi(draft, size, 2)));
    if (!is_list) draft.set("oSrcSize", numbers_of(size));
  }
  for (const char* name : {"aMean", "aFill"}) {
    draft.set(name,
              {draft.random.real(0, 255), draft.random.real(0, 255), draft.random.real(0, 255)});
  }
  if (!is_list) return;
  draft.set("nBatchSize", {1.0 * count});
  draft.add_image("pDst", {draft.roi.width, count * 3 * draft.roi.height});
}

// From the standards' definitions, with white at the type's highest value.
double colour_of_video(const Case& call, const Array* planes, int x, int y, int c) {
  const auto space = static_cast<int>(call["eColourSpace"][0]);
  const bool is_709 = space == PIXMILL_BT709_LIMITED || space == PIXMILL_BT709_FULL;
  const bool is_limited = space == PIXMILL_BT601_LIMITED || space == PIXMILL_BT709_LIMITED;
  const double red = is_709 ? 0.2126 : 0.299;
  const double blue = is_709 ? 0.0722 : 0.114;
  const double unit = planes[0].depth == Depth::k8u ? 1 : 256;
  const double full = planes[0].depth == Depth::k8u ? 255 : 1023 * 64;
  const double luma =
      is_limited ? (planes[0].at(x, y) / unit - 16) / 219 : planes[0].at(x, y) / full;
  const auto chroma = [&](int k) {
    return (planes[1].at(x / 2 * 2 + k, y / 2) - 128 * unit) / (is_limited ? 224 * unit : full);
  };
  const double r = luma + 2 * (1 - red) * chroma(1);
  const double b = luma + 2 * (1 - blue) * chroma(0);
  const std::array rgb{r, (luma - red * r - blue * b) / (1 - red - blue), b};
  return highest(planes[0].depth) * std::clamp(rgb[c], 0.0, 1.0);
}

// Along one axis, for each pixel of the result. One that is filled has none.
std::vector<std::vector<Weighted>> fitted(const Case& call, int from, int to, int other_from,
                                          int other_to) {
  const auto fit = static_cast<int>(call["eFit"][0]);
  const bool is_shorter = 1.0 * from * other_to < 1.0 * other_from * to;
  int covered = to;
  if (fit == PIXMILL_FIT_LETTERBOX && is_shorter)
    covered = std::max(1, static_cast<int>(std::round(1.0 * from * other_to / other_from)));
  const double scale =
      fit == PIXMILL_FIT_CROP && !is_shorter ? 1.0 * other_from / other_to : 1.0 * from / covered;
  const double widening = call["bAntialias"][0] != 0 ? std::max(scale, 1.0) : 1;
  std::vector<std::vector<Weighted>> taps(to);
  for (int i = 0; i < covered; ++i)
    taps[(to - covered) / 2 + i] =
        wide_weights(1, widening, from / 2.0 + (i + 0.5 - covered / 2.0) * scale, from);
  return taps;
}

void fit_one(Case& call, int index) {
  const bool is_video = call.has("eColourSpace");
  const bool is_bgr = name_has(*call.function, "BGR");
  const Array* planes = &call.arguments["pSrc"][index * (is_video ? 2 : 1)];
  const NppiRect crop = inside(rect_of(call.arguments["oSrcROI"][index]), planes[0].size);
  const auto [width, height] = call.roi();
  const auto across = fitted(call, crop.width, width, crop.height, height);
  const auto down = fitted(call, crop.height, height, crop.width, width);
  for (int c = 0; c < 3; ++c) {
    std::vector<double> colours;
    for (int y = crop.y; y < crop.y + crop.height; ++y) {
      for (int x = crop.x; x < crop.x + crop.width; ++x)
        colours.push_back(is_video ? colour_of_video(call, planes, x, y, c)
                                   : planes[0].at(x, y, is_bgr ? 2 - c : c));
    }
    const bool is_list = call.has("nBatchSize");
    Array& result = call.arguments["pDst"][is_list ? 0 : c];
    const int top = is_list ? (index * 3 + c) * height : 0;
    const double mean = call["aMean"][c];
    const double deviation = call["aStd"][c];
    const double fill = call["aFill"][c];
    for (int i = 0; i < width * height; ++i) {
      const int x = i % width;
      const int y = i / width;
      double sum = across[x].empty() || down[y].empty() ? fill : 0;
      for (const Weighted& row : down[y]) {
        for (const Weighted& column : across[x])
          sum += row.weight * column.weight * colours[row.pixel * crop.width + column.pixel];
      }
      result.allow(
          result.index(x, top + y),
          within((sum - mean) / deviation, 2e-6 * highest(planes[0].depth) / std::abs(deviation)));
    }
  }
}

void fit(Case& call) {
  for (int index = 0; index < std::ssize(call.arguments["oSrcROI"]); ++index) fit_one(call, index);
}

const bool added = add_family("fit-to-tensor", {geometry_cases, draw}) &&
                   add_references({"FitToTensor", "FitToTensorBatch"}, fit);

}  // namespace
}  // namespace harness

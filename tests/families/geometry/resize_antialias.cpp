#include "families/geometry/wide_filter.hpp"
#include "families/pixels.hpp"

namespace harness {
namespace {

void draw(Draft& draft) {
  if (draft.benchmark) draft.roi = {draft.roi.width * 2 / 3, draft.roi.height * 2 / 3};
  const NppiSize size = draw_source_size(draft);
  // Whether a tap of no weight spreads a NaN is left open.
  if (is_float(draft.result.parameter("pSrc").depth)) draft.content = Content::noise;
  draft.add_image("pSrc", size);
  draft.set("oSrcSize", numbers_of(size));
  draft.set("oSrcROI", numbers_of(draw_roi(draft, size, 2)));
}

void resize(Case& call) {
  const Array source = call["pSrc"];
  const NppiRect crop = inside(rect_of(call["oSrcROI"]), source.size);
  const auto mode = static_cast<int>(call["eInterpolation"][0]);
  const int radius = mode == NPPI_INTER_LINEAR ? 1 : mode == NPPI_INTER_CUBIC ? 2 : 3;
  const auto weights = [&](int i, int from, int to) {
    const double scale = 1.0 * from / to;
    return wide_weights(radius, std::max(scale, 1.0), (i + 0.5) * scale, from);
  };
  // What sums in float may be off by. Near a tie, an integer may then round either way.
  const bool rounds = !is_float(source.depth);
  const double error = rounds ? 1e-3 + 2e-6 * highest(source.depth) : 2e-4;
  const auto pass = [&](const std::vector<Weighted>& taps, const auto& value_of) {
    Bounds sum{-error, error};
    for (const auto& [pixel, weight] : taps) {
      const auto [low, high] = value_of(pixel);
      sum = {sum.low + weight * (weight > 0 ? low : high),
             sum.high + weight * (weight > 0 ? high : low)};
    }
    const auto stored = [&](long double x) {
      return std::clamp<long double>(std::round(x), 0, highest(source.depth));
    };
    return rounds ? Bounds{stored(sum.low), stored(sum.high)} : sum;
  };
  const NppiSize roi = call.roi();
  std::vector<Bounds> across;
  for (int x = 0; x < roi.width; ++x) {
    const auto taps = weights(x, crop.width, roi.width);
    for (int i = 0; i < crop.height * source.channels; ++i) {
      across.push_back(pass(taps, [&](int column) {
        return within(source.at(crop.x + column, crop.y + i / source.channels, i % source.channels),
                      0);
      }));
    }
  }
  std::vector<Weighted> down;
  write_pixels(call, [&](int x, int y, int c) {
    if (x == 0 && c == 0) down = weights(y, crop.height, roi.height);
    return pass(down,
                [&](int row) { return across[(x * crop.height + row) * source.channels + c]; });
  });
}

const bool added = add_family("resize-antialias", {geometry_cases, draw}) &&
                   add_reference("ResizeAntialias", resize);

}  // namespace
}  // namespace harness

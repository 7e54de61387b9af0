#include <cmath>

#include "families/windows.hpp"

namespace harness {
namespace {

double white_of(const Case& call) {
  const Depth depth = call.parameter("pSrc").depth;
  return is_float(depth) ? 1 : highest(depth);
}

void draw_bilateral(Draft& draft) {
  draft.draw_if_taken("nRadius");
  draft.draw_if_taken("nStepBetweenSrcPixels");
  const double spread =
      std::max(100.0, white_of(draft.result)) * (draft.index % 2 == 0 ? 0.2 : 0.01);
  draft.set("nValSquareSigma", {spread * spread});
  const auto reach =
      static_cast<int>(draft.result["nRadius"][0] * draft.result["nStepBetweenSrcPixels"][0]);
  draw_windowed_source(draft, {reach, reach, reach, reach});
}

void draw_wiener(Draft& draft) {
  const Numbers mask =
      draft.choose("oMaskSize", {{5, 5}, {4, 7}, {3, 3}, {1, 1}, {9, 2}, {11, 11}});
  const auto width = static_cast<int>(mask[0]);
  const auto height = static_cast<int>(mask[1]);
  const NppiPoint anchor{draw_anchor(draft, width), draw_anchor(draft, height)};
  draft.set("oAnchor", {1.0 * anchor.x, 1.0 * anchor.y});
  Numbers noise(draft.result.parameter("aNoise").numbers);
  for (double& share : noise) share = draft.index % 7 == 3 ? 0 : draft.random.real(0, 0.1);
  draft.set("aNoise", noise);
  draw_windowed_source(draft, {width - 1 - anchor.x, height - 1 - anchor.y, anchor.x, anchor.y});
}

void draw(Draft& draft) {
  // Neither formula says what becomes of an infinity.
  if (draft.content == Content::extremes && is_float(draft.result.parameter("pSrc").depth)) {
    draft.content = Content::noise;
  }
  (draft.result.function->op == std::string_view("FilterWienerBorder") ? draw_wiener
                                                                       : draw_bilateral)(draft);
}

void bilateral(Case& call) {
  const WindowedSource in(call);
  const auto step = static_cast<int>(call["nStepBetweenSrcPixels"][0]);
  const int reach = static_cast<int>(call["nRadius"][0]) * step;
  const double by_value = call["nValSquareSigma"][0];
  const double by_position = call["nPosSquareSigma"][0];
  write_pixels(call, [&](int x, int y, int c) {
    double sum = 0, weights = 0;
    for (int i = -reach; i <= reach; i += step) {
      for (int j = -reach; j <= reach; j += step) {
        const double pixel = in.at(x + j, y + i, c);
        const double difference = pixel - in.at(x, y, c);
        const double weight = std::exp(-(i * i + j * j) / (2 * by_position) -
                                       difference * difference / (2 * by_value));
        sum += weight * pixel;
        weights += weight;
      }
    }
    // As a float, a pixel that its neighbours hardly move is not truncated to one less.
    return static_cast<float>(sum / weights);
  });
}

void wiener(Case& call) {
  const WindowedSource in(call);
  const auto mask = call.pair<NppiSize>("oMaskSize");
  const auto anchor = call.pair<NppiPoint>("oAnchor");
  const int area = mask.width * mask.height;
  write_pixels(call, [&](int x, int y, int c) {
    const auto pixel = [&](int i) {
      return in.at(x + anchor.x - i % mask.width, y + anchor.y - i / mask.width, c);
    };
    double mean = 0, variance = 0;
    for (int i = 0; i < area; ++i) mean += pixel(i);
    mean /= area;
    for (int i = 0; i < area; ++i) variance += (pixel(i) - mean) * (pixel(i) - mean) / area;
    const double noise = call["aNoise"][c] * white_of(call) * white_of(call);
    return noise == 0 ? variance
                      : mean + std::max(0.0, 1 - noise / variance) * (in.at(x, y, c) - mean);
  });
}

const bool added = add_family("denoise", {default_cases, draw}) &&
                   add_reference("FilterBilateralGaussBorder", bilateral) &&
                   add_reference("FilterWienerBorder", wiener);

}  // namespace
}  // namespace harness

// The linear filters that round to nearest. Each is a weighted window, summed in long double.
#include "families/filters/separable.hpp"

namespace harness {
namespace {

// Squares up to 7 and short lines have kernels of their own. The last box needs 64-bit sums.
const std::vector<Numbers> masks = {{3, 3}, {4, 2}, {5, 5}, {7, 7}, {9, 4}, {2, 1}};
const std::vector<Numbers> boxes = {{3, 3}, {4, 2}, {5, 5}, {7, 7}, {2, 2}, {190, 181}};
const std::vector<Numbers> lengths = {{3}, {9}, {5}, {7}, {1}, {11}};

struct Weights {
  Reach reach;
  Numbers taps;  // in the source's row order
  double divisor = 1;
};

Weights separable(const Numbers& line) {
  const int radius = static_cast<int>(line.size()) / 2;
  Weights weights{{radius, radius, radius, radius}, {}};
  for (const double down : line) {
    for (const double across : line) weights.taps.push_back(down * across);
  }
  return weights;
}

Weights bell(int radius, double sigma) {
  Numbers line;
  for (int i = -radius; i <= radius; ++i)
    line.push_back(i == 0 ? 1 : std::exp(-i * i / (2 * sigma * sigma)));
  return separable(summing_to_one(line));
}

Weights weights_of(const Case& call) {
  if (call.has("nSigma")) {
    const double sigma = call["nSigma"][0];
    return bell(static_cast<int>(std::floor(4 * sigma + 0.5)), sigma);
  }
  if (call.has("eMaskSize")) {
    const auto size = static_cast<int>(call["eMaskSize"][0]);
    const int radius = size < NPP_MASK_SIZE_7_X_7 ? 2 : size / 100 - 1;
    return size == NPP_MASK_SIZE_3_X_3 ? bell(1, 1) : bell(radius, 0.6 + 0.4 * radius);
  }
  if (call.has("nFilterTaps")) return separable(numbers_of(call["pKernel"]));
  if (call.has("oMaskSize")) {
    const auto [width, height] = call.pair<NppiSize>("oMaskSize");
    const auto [x, y] = call.pair<NppiPoint>("oAnchor");
    const int area = width * height;
    return {{x, y, width - 1 - x, height - 1 - y}, Numbers(area, 1), 1.0 * area};
  }
  Weights weights{{}, numbers_of(call["pKernel"]), call.has("nDivisor") ? call["nDivisor"][0] : 1};
  std::ranges::reverse(weights.taps);
  if (call.has("oKernelSize")) {
    const auto [width, height] = call.pair<NppiSize>("oKernelSize");
    const auto [x, y] = call.pair<NppiPoint>("oAnchor");
    weights.reach = {width - 1 - x, height - 1 - y, x, y};
  } else {
    const auto after = static_cast<int>(call["nAnchor"][0]);
    const int before = static_cast<int>(weights.taps.size()) - 1 - after;
    weights.reach =
        name_has(*call.function, "Row") ? Reach{before, 0, after, 0} : Reach{0, before, 0, after};
  }
  return weights;
}

bool takes(const Draft& draft, std::string_view name) {
  return std::ranges::count(draft.result.function->parameters, name, &Parameter::name) > 0;
}

void draw_taps(Draft& draft, double count) {
  Numbers taps(static_cast<std::size_t>(count));
  for (double& tap : taps) tap = draft.random.integer(-3, 9);
  const double divisor = std::max(1.0, std::accumulate(taps.begin(), taps.end(), 0.0));
  if (takes(draft, "nDivisor")) {
    draft.set("nDivisor", {divisor});
  } else {
    for (double& tap : taps) tap /= divisor;
  }
  draft.add_table("pKernel", taps);
}

void draw(Draft& draft) {
  const auto anchor = [&](double side) { return 1.0 * draw_anchor(draft, static_cast<int>(side)); };
  if (takes(draft, "oAnchor")) {
    const bool is_box = takes(draft, "oMaskSize");
    const Numbers size =
        is_box ? draft.choose("oMaskSize", boxes) : draft.choose("oKernelSize", masks);
    draft.set("oAnchor", {anchor(size[0]), anchor(size[1])});
    if (!is_box) draw_taps(draft, size[0] * size[1]);
    if (size[0] > 100 && !draft.has_given_roi) draft.roi = {9, 3};
  } else if (takes(draft, "nAnchor")) {
    const double length = draft.choose("nMaskSize", lengths)[0];
    draft.set("nAnchor", {anchor(length)});
    draw_taps(draft, length);
  } else if (takes(draft, "nFilterTaps")) {
    draw_separable_taps(draft, lengths);
  }
  draft.draw_if_taken("nSigma");
  draft.draw_if_taken("eMaskSize");
  // NPP's own functions, which share these kernels, meet the NaN and infinities.
  if (is_float(draft.result.parameter("pSrc").depth)) draft.content = Content::noise;
  draw_windowed_source(draft, weights_of(draft.result).reach);
}

void filter(Case& call) {
  const WindowedSource in(call);
  const Weights weights = weights_of(call);
  const bool is_whole = !is_float(call["pDst"].depth);
  const bool rounds = is_whole && (!call.has("eRounding") || call["eRounding"][0] != 0);
  const bool is_exact = is_whole && call.has("oMaskSize");
  write_pixels(call, [&](int x, int y, int c) {
    long double sum = 0;
    long double magnitude = 0;
    auto tap = weights.taps.begin();
    for (int dy = -weights.reach.top; dy <= weights.reach.bottom; ++dy) {
      for (int dx = -weights.reach.left; dx <= weights.reach.right; ++dx) {
        const double term = *tap++ * in.at(x + dx, y + dy, c);
        sum += term;
        magnitude += std::abs(term);
      }
    }
    const long double error = is_exact ? 0 : 2e-6 * magnitude / weights.divisor;
    return (rounds ? rounded_within : within)(sum / weights.divisor, error);
  });
}

const bool added =
    add_family("to-nearest", {static_cast<int>(masks.size()), draw}) &&
    add_references({"GaussianBlur", "FilterRounded", "FilterRowRounded", "FilterColumnRounded",
                    "FilterBoxRounded", "FilterGaussRounded", "FilterGaussAdvancedRounded"},
                   filter);

}  // namespace
}  // namespace harness

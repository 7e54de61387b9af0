// Boxes, window sums, Gaussians, and what is built on them.
#include "families/filters/separable.hpp"

namespace harness {
namespace {

// Squares up to 7 have kernels of their own. The largest need 64-bit sums, or several pieces.
const std::vector<Numbers> boxes = {{5, 5},  {15, 15}, {4, 2},     {3, 3},  {7, 7},   {1, 1},
                                    {9, 3},  {5, 5},   {2, 9},     {3, 3},  {40, 3},  {7, 7},
                                    {1, 23}, {70, 1},  {190, 181}, {8, 17}, {7400, 1}};
const std::vector<Numbers> lengths = {{5}, {1}, {16}, {3}, {2}, {300}, {9}};
const std::vector<Numbers> squares = {{5, 5}, {3, 3}, {21, 21}, {1, 1}, {9, 9}};
const std::vector<Numbers> tap_counts = {{5}, {9},  {3}, {7}, {1}, {5},  {17}, {3},
                                         {7}, {11}, {5}, {3}, {7}, {15}, {41}};

// Pieces across with several bands, pieces both ways, and the longest column. Lines take the
// height, and squares the width.
constexpr VastWindow vast_windows[] = {
    {{255, 130}, {2, 9}}, {{1101, 9}, {3, 19}}, {{395, 393}, {2, 1}}, {{1, 65535}, {5, 2}}};

bool is(const Function& function, std::string_view start) {
  return std::string_view(function.op).starts_with(start);
}

int radius_of_square(const Case& call) {
  const auto size = static_cast<int>(call["eMaskSize"][0]);
  return size == NPP_MASK_SIZE_3_X_3 ? 1 : size == NPP_MASK_SIZE_5_X_5 ? 2 : size / 100 - 1;
}

Reach around(int radius) { return {radius, radius, radius, radius}; }

// Of a box or a window sum.
Reach reach_of(const Case& call) {
  if (call.has("oAnchor")) {
    const auto [width, height] = call.pair<NppiSize>("oMaskSize");
    const auto [x, y] = call.pair<NppiPoint>("oAnchor");
    return {x, y, width - 1 - x, height - 1 - y};
  }
  const auto before = static_cast<int>(call["nAnchor"][0]);
  const int after = static_cast<int>(call["nMaskSize"][0]) - 1 - before;
  return is(*call.function, "SumWindowRow") ? Reach{before, 0, after, 0}
                                            : Reach{0, before, 0, after};
}

int area_of(Reach reach) { return (reach.left + 1 + reach.right) * (reach.top + 1 + reach.bottom); }

// One side of a vast window, or else `usual`. A square is costly, so it is kept small.
std::vector<Numbers> vast_side(Draft& draft, const std::vector<Numbers>& usual, int axis) {
  const std::vector<Numbers> options = usual_or_vast(draft, usual, vast_windows);
  if (options == usual) return usual;
  if (axis == 1) return {{options[0][1]}};
  draft.roi = {2, 1};
  return {{std::min(options[0][0], 395.0)}};
}

int draw_unsharp(Draft& draft) {
  const double radius = draft.choose("nRadius", {{2}, {0.4}, {7.5}, {3}, {1}})[0];
  draft.choose("nSigma", {{1.2}, {3}, {0.5}, {2}});
  draft.choose("nWeight", {{0.7}, {2}, {-0.5}});
  if (draft.choose("nThreshold", {{0}, {0}, {0}, {0.2}, {0}, {0}, {0.003}})[0] > 0) {
    draft.result.traits.insert("threshold");
  }
  if (2 * std::ceil(radius) >= std::min(draft.roi.width, draft.roi.height)) {
    draft.result.traits.insert("small ROI");
  }
  return static_cast<int>(std::ceil(radius));
}

Reach draw_window(Draft& draft) {
  const Function& function = *draft.result.function;
  if (is(function, "FilterBox")) {
    const Numbers box = draft.choose("oMaskSize", usual_or_vast(draft, boxes, vast_windows));
    draft.set("oAnchor", {1.0 * draw_anchor(draft, static_cast<int>(box[0])),
                          1.0 * draw_anchor(draft, static_cast<int>(box[1]))});
  } else if (is(function, "SumWindow")) {
    const auto length =
        static_cast<int>(draft.choose("nMaskSize", vast_side(draft, lengths, 1))[0]);
    draft.set("nAnchor", {1.0 * draw_anchor(draft, length)});
  } else if (is(function, "FilterThreshold")) {
    return around(static_cast<int>(draft.choose("oMaskSize", squares)[0]) / 2);
  } else if (is(function, "FilterGaussAdvanced")) {
    return around(draw_separable_taps(draft, vast_side(draft, tap_counts, 0)));
  } else if (is(function, "FilterUnsharp")) {
    return around(draw_unsharp(draft));
  } else {
    draft.draw_if_taken("eMaskSize");
    return around(radius_of_square(draft.result));
  }
  if (area_of(reach_of(draft.result)) > 256) draft.result.traits.insert("large window");
  return reach_of(draft.result);
}

void draw(Draft& draft) {
  const Array& source = draw_windowed_source(draft, draw_window(draft));
  if (source.origin.x + source.origin.y > 0) draft.result.traits.insert("offset");
}

// Floats down each column and then across.
double window_sum(const Case& call, const WindowedSource& in, Reach reach, int x, int y, int c) {
  const auto rounded = [is_single = call["pSrc"].depth == Depth::k32f](double sum) {
    return is_single ? static_cast<float>(sum) : sum;
  };
  double sum = 0;
  for (int j = -reach.left; j <= reach.right; ++j) {
    double column = 0;
    for (int i = -reach.top; i <= reach.bottom; ++i)
      column = rounded(column + in.at(x + j, y + i, c));
    sum = rounded(sum + column);
  }
  return sum;
}

void box(Case& call) {
  const WindowedSource in(call);
  const bool is_low_pass = is(*call.function, "FilterLowPass");
  const Reach reach = is_low_pass ? around(radius_of_square(call)) : reach_of(call);
  const int area = is(*call.function, "SumWindow") ? 1 : area_of(reach);
  const Depth depth = call["pDst"].depth;
  write_pixels(call, [&](int x, int y, int c) -> double {
    const double sum = window_sum(call, in, reach, x, y, c);
    if (depth == Depth::k32f) return static_cast<float>(sum) * (1 / static_cast<float>(area));
    return is_low_pass ? std::round(sum / area) : sum / area;
  });
}

void adaptive_threshold(Case& call) {
  const WindowedSource in(call);
  const Reach reach = around(static_cast<int>(call["oMaskSize"][0]) / 2);
  write_pixels(call, [&](int x, int y, int c) {
    const auto mean = static_cast<float>(window_sum(call, in, reach, x, y, c) / area_of(reach));
    return call[in.at(x, y) > mean - static_cast<float>(call["nDelta"][0]) ? "nValGT" : "nValLE"]
               [0];
  });
}

Numbers bell(int radius, double sigma) {
  Numbers taps;
  for (int i = -radius; i <= radius; ++i) taps.push_back(std::exp(-i * i / (2 * sigma * sigma)));
  return summing_to_one(taps);
}

void gauss(Case& call) {
  const WindowedSource in(call);
  const Numbers taps = call.has("pKernel")
                           ? numbers_of(call["pKernel"])
                           : bell(radius_of_square(call), 0.6 + 0.4 * radius_of_square(call));
  write_pixels(call, [&](int x, int y, int c) {
    return separable_sum(taps, [&](int dx, int dy) { return in.at(x + dx, y + dy, c); });
  });
}

void unsharp(Case& call) {
  const WindowedSource in(call);
  const Numbers taps = bell(static_cast<int>(std::ceil(call["nRadius"][0])), call["nSigma"][0]);
  const Depth depth = call["pSrc"].depth;
  const double threshold = call["nThreshold"][0] * (is_float(depth) ? 1 : highest(depth));
  write_pixels(call, [&](int x, int y, int c) {
    const float blurred =
        separable_sum(taps, [&](int dx, int dy) { return in.at(x + dx, y + dy, c); });
    const double detail = in.at(x, y, c) - blurred;
    return in.at(x, y, c) + (2 * std::abs(detail) < threshold ? 0 : call["nWeight"][0] * detail);
  });
}

const bool added =
    add_family("blur", {static_cast<int>(boxes.size()), draw, nullptr, std::size(vast_windows)}) &&
    add_references({"FilterBox", "FilterBoxBorderAdvanced", "FilterLowPass", "SumWindowRow",
                    "SumWindowColumn"},
                   box) &&
    add_references({"FilterGauss", "FilterGaussAdvanced"}, gauss) &&
    add_reference("FilterThresholdAdaptiveBoxBorder", adaptive_threshold) &&
    add_reference("FilterUnsharpBorder", unsharp);

}  // namespace
}  // namespace harness

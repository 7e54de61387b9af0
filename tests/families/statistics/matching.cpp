#include <algorithm>
#include <cmath>

#include "families/pixels.hpp"

namespace harness {
namespace {

struct Sizes {
  NppiSize source, pattern;
};

// Every height of a piece, several pieces each way, and more than one tile each way.
constexpr Sizes sizes[] = {{{37, 11}, {5, 5}},  {{9, 40}, {2, 9}},   {{21, 13}, {3, 4}},
                           {{135, 3}, {4, 2}},  {{17, 12}, {3, 7}},  {{7, 5}, {1, 1}},
                           {{19, 12}, {19, 6}}, {{21, 17}, {19, 15}}};

// Large templates, with more than one tile each way, and more than one piece each way.
constexpr Sizes large_sizes[] = {
    {{275, 17}, {16, 16}}, {{18, 83}, {17, 16}}, {{272, 3}, {270, 2}}, {{10, 37}, {9, 35}}};

bool op_has(const Case& call, std::string_view word) {
  return std::string_view(call.function->op).find(word) != std::string_view::npos;
}

// How many times (a side of the template − 1) the result outgrows the source.
int growth(const Case& call) { return op_has(call, "Full") ? 1 : op_has(call, "Same") ? 0 : -1; }

void draw(Draft& draft) {
  Case& call = draft.result;
  const std::size_t turn = draft.index % (std::size(sizes) + std::size(large_sizes));
  auto [source, pattern] =
      turn < std::size(sizes) ? sizes[turn] : large_sizes[turn - std::size(sizes)];
  if (draft.has_given_roi) source = draft.roi, pattern = {2 + draft.index % 2, 2};
  // The reference is slow, so only a first case keeps all the rows of a tall image.
  if (draft.index > 0 && source.height > 10'000) source.height /= 10;
  const Numbers chosen =
      draft.choose("oTplRoiSize", {{1.0 * std::min(pattern.width, source.width),
                                    1.0 * std::min(pattern.height, source.height)}});
  pattern = {static_cast<int>(chosen[0]), static_cast<int>(chosen[1])};
  draft.roi = source;
  // NaN would reach every result through the template, and most through a small source.
  const Content content = std::exchange(draft.content, Content::noise);
  if (content == Content::ties) draft.content = content;
  draft.add_image("pTpl", pattern);
  if (pattern.width < 6) draft.content = content;
  Array& image = draft.add_image("pSrc", source);

  if (draft.content == Content::ties || pattern.width * pattern.height == 1) {
    call.traits.insert("flat");
  } else {
    // A zero in a corner would make a flat window with the zeros beyond it.
    for (std::size_t i = 0; i < image.count(); ++i) {
      if (std::abs(image[i]) < 1e-30) image.set(i, 3);
    }
  }
  if (pattern.width * pattern.height > 256) call.traits.insert("large template");
  if (pattern.width * pattern.height >= 256 &&
      (image.depth == Depth::k16u || image.depth == Depth::k32f))
    call.traits.insert("back ends differ");
  const NppiSize result{source.width + growth(call) * (pattern.width - 1),
                        source.height + growth(call) * (pattern.height - 1)};
  const auto pixel_bytes = static_cast<int>(draft.add_image("pDst", result).pixel_bytes());
  if (op_has(call, "Advanced")) {
    // As much as NPP needs.
    const NppiSize larger = growth(call) > 0 ? result : source;
    draft.add_array("pAdvancedScratchBuffer", Depth::k8u,
                    {2 * larger.width * pixel_bytes, larger.height + 2}, 1);
  }
  if (call.parameter("pDst").depth == Depth::k8u)
    draft.choose("nScaleFactor", {{0}, {-8}, {-7}, {1}, {-9}, {0}, {-10}, {-6}});
}

// One channel, with a margin of zeros.
Numbers padded(const Array& image, int channel, NppiSize margin) {
  const std::size_t width = image.size.width + 2 * margin.width;
  Numbers values(width * (image.size.height + 2 * margin.height));
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x)
      values[(y + margin.height) * width + x + margin.width] = image.at(x, y, channel);
  }
  return values;
}

void take_off_mean(Numbers& values) {
  const double first = values[0];
  double sum = 0;
  for (const double value : values) sum += value - first;
  for (double& value : values) value = value - first - sum / static_cast<double>(values.size());
}

void match(Case& call) {
  const bool is_distance = op_has(call, "Distance");
  const bool is_normed = op_has(call, "Norm");
  const bool centres = op_has(call, "Level");
  const NppiSize pattern = call["pTpl"].size;
  const auto start = [more = growth(call)](int side) {
    return side - (more == 1 ? side - 1 : more == 0 ? side / 2 : 0);
  };
  const int scale = call.has("nScaleFactor") ? static_cast<int>(call["nScaleFactor"][0]) : 0;
  Array& out = call["pDst"];
  for (int c = 0; c < computed_channels(call.parameter("pDst")); ++c) {
    const Numbers source = padded(call["pSrc"], c, pattern);
    const std::size_t width = call["pSrc"].size.width + 2 * pattern.width;
    Numbers taps = padded(call["pTpl"], c, {});
    if (centres) take_off_mean(taps);
    Numbers window(taps.size());
    for (int y = 0; y < out.size.height; ++y) {
      for (int x = 0; x < out.size.width; ++x) {
        for (int i = 0; i < pattern.height; ++i) {
          std::copy_n(&source[(y + start(pattern.height) + i) * width + x + start(pattern.width)],
                      pattern.width, &window[i * pattern.width]);
        }
        if (centres) take_off_mean(window);
        double sum = 0, window_squares = 0, tap_squares = 0;
        for (std::size_t i = 0; i < taps.size(); ++i) {
          sum += is_distance ? (window[i] - taps[i]) * (window[i] - taps[i]) : window[i] * taps[i];
          window_squares += window[i] * window[i];
          tap_squares += taps[i] * taps[i];
        }
        const double norm = is_normed ? std::sqrt(window_squares * tap_squares) : 1;
        const double result = centres && norm == 0 ? 0 : sum / norm;
        out.set(out.index(x, y, c), scale > 0 ? std::rint(std::ldexp(std::trunc(result), -scale))
                                              : std::ldexp(result, -scale));
      }
    }
  }
}

const bool added = [] {
  for (const std::string overlap : {"Full", "Same", "Valid", "ValidBuffered"}) {
    add_reference("SqrDistance" + overlap + "_Norm", match);
    for (const char* kind : {"_Norm", "_NormLevel", "_NormLevelAdvanced"})
      add_reference("CrossCorr" + overlap + kind, match);
  }
  return add_reference("CrossCorrValid", match) && add_reference("CrossCorrValidBuffered", match) &&
         add_family("matching", {std::size(sizes), draw, nullptr, std::size(large_sizes)});
}();

}  // namespace
}  // namespace harness

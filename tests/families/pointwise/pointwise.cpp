// Draws the cases of the pointwise group.
#include <algorithm>
#include <cmath>

#include "families/pixels.hpp"

namespace harness {
namespace {

// Each scale factor once on ordinary values, and then the first four on extremes.
constexpr int ordinary_cases = 8;
constexpr int cases = 12;
constexpr int alpha_operators = 13;

constexpr NppiSize image_sizes[] = {{1, 1},   {64, 9},  {15, 4}, {129, 17}, {3, 2},  {256, 3},
                                    {17, 70}, {531, 3}, {1, 19}, {1100, 2}, {85, 5}, {37, 11}};
// From 8192 elements on, a signal is cut into rows.
constexpr NppiSize signal_sizes[] = {{1, 1}, {37, 11}, {33, 31}, {1, 8191}, {128, 64}, {101, 83}};

// Of every magnitude, so that results neither all saturate nor all vanish.
void vary_magnitudes(Array& array, Random& random) {
  const auto bits = static_cast<int>(8 * size_of(array.depth));
  for (std::size_t i = 0; i < array.count(); ++i) {
    const int kind = random.integer(0, 3);
    if (!is_float(array.depth)) {
      if (kind > 0) array.set(i, std::trunc(std::ldexp(array[i], -random.integer(1, bits - 1))));
    } else if (kind == 0) {
      array.set(i, std::round(array[i] * 4) / 4);
    } else if (kind == 1) {
      array.set(i, std::ldexp(array[i], random.integer(-12, bits == 16 ? 4 : 26)));
    }
  }
}

Array& draw_numbers(Draft& draft, const std::string& name, Depth depth, NppiSize size,
                    int channels) {
  Array& array = draft.add_array(name, depth, size, channels);
  if (!draft.benchmark && draft.content == Content::noise) vary_magnitudes(array, draft.random);
  return array;
}

void draw_operand(Draft& draft, const Parameter& parameter) {
  const std::string name = parameter.name;
  if (parameter.is_image()) {
    for (int plane = 0; plane < std::max(1, parameter.pointers); ++plane) {
      Array& image = draw_numbers(draft, name, parameter.depth, draft.roi, parameter.channels);
      for (std::size_t i = 0; name == "pMask" && i < image.count(); ++i) {
        if (draft.random.integer(0, 1) == 0) image.set(i, 0);
      }
    }
  } else if (parameter.role == Role::table) {
    draw_numbers(draft, name, parameter.depth, {computed_channels(output_of(draft.result)), 1}, 1);
  } else if (parameter.role == Role::value && parameter.tries.empty()) {
    draw_numbers(draft, name, parameter.depth, {parameter.numbers, 1}, 1);
  }
}

void draw_operands(Draft& draft) {
  for (const Parameter& parameter : draft.result.function->parameters) {
    if (!draft.result.has(parameter.name)) draw_operand(draft, parameter);
  }
}

void choose_scene(Draft& draft, int first_extreme = ordinary_cases) {
  draft.content = draft.index < first_extreme ? Content::noise : Content::extremes;
  if (draft.has_given_roi || draft.index == 0) return;
  const bool is_signal = output_of(draft.result).is_signal;
  draft.roi = is_signal ? draft.random.pick(signal_sizes) : draft.random.pick(image_sizes);
}

// One variant of each binary op on bytes meets all 65,536 pairs, at every scale factor.
bool meets_all_pairs(const Draft& draft) {
  const Function& function = *draft.result.function;
  const auto is_bytes = [](const Parameter& p) {
    return p.is_image() && p.role != Role::destination && p.depth == Depth::k8u && p.channels == 1;
  };
  return draft.index >= cases - ordinary_cases && !draft.has_given_roi &&
         *function.out_of_place == '\0' &&
         std::ranges::count_if(function.parameters, is_bytes) == 2 &&
         function.parameters[0].name == std::string_view("pSrc1");
}

void draw_pointwise(Draft& draft) {
  choose_scene(draft);
  const bool all_pairs = meets_all_pairs(draft);
  if (all_pairs) draft.roi = {256, 256};
  draft.result.traits.insert(all_pairs ? "all-pairs" : "random");
  draw_operands(draft);
  if (!all_pairs) return;
  Array& second = draft.result[draft.result.has("pSrc2") ? "pSrc2" : "pSrcDst"];
  for (std::size_t i = 0; i < second.count(); ++i) {
    draft.result["pSrc1"].bytes[i] = static_cast<std::byte>(i);
    second.bytes[i] = static_cast<std::byte>(i >> 8);
  }
}

void draw_shift(Draft& draft) {
  choose_scene(draft);
  const auto bits = static_cast<int>(8 * size_of(output_of(draft.result).depth));
  Numbers counts(draft.result.parameter("aConstants").numbers);
  for (double& count : counts)
    count = draft.random.integer(0, draft.index % 4 == 3 ? 70 : bits - 1);
  draft.set("aConstants", counts);
  draw_operands(draft);
}

void draw_alpha(Draft& draft) {
  choose_scene(draft, alpha_operators);
  draw_operands(draft);
  // An alpha of any other value means nothing. Small ones would hide the colours.
  for (const char* name : {"nAlpha1", "nAlpha2", "pSrc1", "pSrc2"}) {
    if (!draft.result.has(name) || (*name == 'p' && draft.result.has("nAlpha1"))) continue;
    Array& array = draft.result[name];
    const double opaque = is_float(array.depth) ? 1 : highest(array.depth);
    for (std::size_t i = array.channels - 1; i < array.count(); i += array.channels) {
      const bool is_extreme = draft.content == Content::extremes && draft.random.integer(0, 1) == 0;
      array.set(i, opaque * (is_extreme ? draft.random.integer(0, 1) : draft.random.real(0, 1)));
    }
  }
}

void draw_threshold(Draft& draft) {
  draw_pointwise(draft);
  if (!output_of(draft.result).is_complex) return;
  Array& level = draft.result["aLevels"];
  level.set(0, std::abs(level[0]));
  if (level[0] == 0) draft.result.traits.insert("level=0");
}

// A pixel passes only if all its channels do, so most lie on one side of their counterparts.
void draw_compare(Draft& draft) {
  choose_scene(draft);
  draw_operands(draft);
  const bool has_constants = draft.result.has("aConstants");
  Array& first = draft.result[has_constants ? "pSrc" : "pSrc1"];
  const Array& second = draft.result[has_constants ? "aConstants" : "pSrc2"];
  double side = 0;
  for (std::size_t i = 0; i < first.count(); ++i) {
    const std::size_t channel = i % first.channels;
    if (channel == 0) side = draft.random.integer(-1, 1);
    if (draft.random.integer(0, 7) == 0) continue;
    first.set(i, second[has_constants ? channel % second.count() : i] + side);
  }
}

void draw_any_format(Draft& draft) {
  choose_scene(draft);
  draft.choose("eSrcDstType", {{NPP_8U}, {NPP_16U}, {NPP_16S}, {NPP_32F}});
  draft.choose("eSrcDstChannels", {{NPP_CH_1}, {NPP_CH_3}, {NPP_CH_A4}});
  const Depth depth =
      std::array{Depth::k8u, Depth::k16u, Depth::k16s, Depth::k32f}[draft.index % 4];
  const int channels = std::array{1, 3, 4}[draft.index % 3];
  for (const Parameter& parameter : draft.result.function->parameters) {
    if (parameter.is_image()) draw_numbers(draft, parameter.name, depth, draft.roi, channels);
    if (parameter.role == Role::host_table) draw_numbers(draft, parameter.name, depth, {4, 1}, 1);
  }
}

// The source fills most of the destination, and in some cases hangs over its far edges.
void draw_border(Draft& draft) {
  choose_scene(draft);
  const auto span = [&](int length) {
    if (draft.benchmark) return std::pair{8, length - 16};
    const int border = draft.random.integer(0, std::min(length / 3, 20));
    const bool is_small = draft.index % 4 == 2;
    const int inside = is_small ? std::min(length - border, 3)
                                : length - border - draft.random.integer(0, length / 3);
    return std::pair{border, draft.index == cases - 1 ? length : inside};
  };
  const auto [left, width] = span(draft.roi.width);
  const auto [top, height] = span(draft.roi.height);
  if (draft.index == cases - 1) draft.result.traits.insert("overhang");
  draft.add_image("pSrc", {width, height});
  draft.set("oSrcSizeROI", {1.0 * width, 1.0 * height});
  draft.set("nLeftBorderWidth", {1.0 * left});
  draft.set("nTopBorderHeight", {1.0 * top});
}

void draw_transpose(Draft& draft) {
  choose_scene(draft);
  if (draft.index % 4 == 1 && !draft.has_given_roi) draft.roi = {260, 132};  // Whole squares too.
  draft.add_image("pDst", {draft.roi.height, draft.roi.width});
}

const bool added =
    add_family("pointwise", {cases, draw_pointwise}) && add_family("shift", {cases, draw_shift}) &&
    add_family("alpha", {2 * alpha_operators, draw_alpha}) &&
    add_family("threshold", {cases, draw_threshold}) &&
    add_family("compare", {cases, draw_compare}) &&
    add_family("any-format", {cases, draw_any_format}) &&
    add_family("border", {cases, draw_border}) && add_family("transpose", {cases, draw_transpose});

}  // namespace
}  // namespace harness

#include "families/pointwise/operands.hpp"

#include <algorithm>
#include <cmath>

namespace harness {
namespace {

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

// One variant of each binary op on bytes meets all 65,536 pairs, at every scale factor.
bool meets_all_pairs(const Draft& draft) {
  const Function& function = *draft.result.function;
  const auto is_bytes = [](const Parameter& p) {
    return p.is_image() && p.role != Role::destination && p.depth == Depth::k8u && p.channels == 1;
  };
  return draft.index >= pointwise_cases - ordinary_cases && !draft.has_given_roi &&
         *function.out_of_place == '\0' &&
         std::ranges::count_if(function.parameters, is_bytes) == 2 &&
         function.parameters[0].name == std::string_view("pSrc1");
}

const bool added = add_family("pointwise", {pointwise_cases, draw_pointwise});

}  // namespace

Array& draw_numbers(Draft& draft, const std::string& name, Depth depth, NppiSize size,
                    int channels) {
  Array& array = draft.add_array(name, depth, size, channels);
  if (!draft.benchmark && draft.content == Content::noise) vary_magnitudes(array, draft.random);
  return array;
}

void draw_operands(Draft& draft) {
  for (const Parameter& parameter : draft.result.function->parameters) {
    if (!draft.result.has(parameter.name)) draw_operand(draft, parameter);
  }
}

void choose_scene(Draft& draft, int first_extreme) {
  draft.content = draft.index < first_extreme ? Content::noise : Content::extremes;
  if (draft.has_given_roi || draft.index == 0) return;
  const bool is_signal = output_of(draft.result).is_signal;
  draft.roi = is_signal ? draft.random.pick(signal_sizes) : draft.random.pick(image_sizes);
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

}  // namespace harness

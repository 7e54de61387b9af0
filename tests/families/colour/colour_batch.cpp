// Batches of colour conversions.
#include <algorithm>
#include <cmath>

#include "families/colour/from_luma_chroma.hpp"

namespace harness {
namespace {

constexpr NppiSize sizes[] = {{36, 6}, {1036, 2}, {14, 7}, {271, 4}, {2, 2}, {68, 4}};

int draw_count(Draft& draft) {
  if (!draft.has_given_roi) draft.roi = sizes[draft.index % std::size(sizes)];
  const auto count =
      static_cast<int>(draft.choose("nBatchSize", {{2}, {2}, {2}, {3}, {20}, {1}})[0]);
  if (count == 1) draft.result.traits.insert("one image");
  return count;
}

void draw_decode_batch(Draft& draft) {
  const int count = draw_count(draft);
  const NppiSize largest = draft.roi;
  const bool own_sizes = name_has(draft.result, "Advanced");
  for (int frame = 0; frame < count; ++frame) {
    if (own_sizes && frame > 0 && !draft.benchmark) {
      draft.roi = {draft.random.integer(1, largest.width), draft.random.integer(1, largest.height)};
    }
    ColourImage(draft.result, false).draw(draft);
    draft.add_image("pDst", draft.roi);
  }
  draft.roi = largest;
}

void draw_twist_batch(Draft& draft) {
  const int count = draw_count(draft);
  const bool is_byte = output_of(draft.result).depth == Depth::k8u;
  const bool narrow = draft.index % 3 == 1;
  const bool wide = is_byte ? draft.index == 2 : !narrow;
  if (narrow || wide) draft.result.traits.insert(narrow ? "narrow limits" : "wide limits");
  draft.set("nMin", {narrow ? 10.5 : wide ? -60000.0 : 0});
  draft.set("nMax", {narrow ? 70.5 : wide ? 60000.0 : 255});
  const bool has_constants = name_has(draft.result, "32fC");
  for (int frame = 0; frame < count; ++frame) {
    for (const Parameter& image : draft.result.function->parameters) {
      if (image.is_image()) draft.add_image(image.name, draft.roi);
    }
    Numbers matrix(has_constants ? 20 : 12);
    for (double& number : matrix) number = draft.random.integer(-50, 100) / 100.0;
    draft.add_table("pTwist", matrix);
  }
}

template <const Decoding& Matrix>
void decode_each(Case& call) {
  const bool trims_height = name_has(call, "420") && !name_has(call, "Advanced");
  const int planes = std::max(1, call.parameter("pSrc").pointers);
  for (auto source = call.arguments.at("pSrc").begin(); Array& image : call.arguments.at("pDst")) {
    Case frame{
        call.function, call.label, {{"pSrc", {source, source + planes}}, {"pDst", {image}}}, {}};
    const auto [width, height] = image.size;
    write_colours(frame, {width, trims_height ? height / 2 * 2 : height}, Matrix);
    image = frame["pDst"];
    source += planes;
  }
}

void twist_each(Case& call) {
  const Parameter& output = output_of(call);
  const auto low = static_cast<float>(call["nMin"][0]);
  const auto high = static_cast<float>(call["nMax"][0]);
  for (std::size_t frame = 0; frame < call.arguments.at("pTwist").size(); ++frame) {
    const Array in = call.arguments.at(call.has("pSrc") ? "pSrc" : "pSrcDst")[frame];
    const Array& matrix = call.arguments.at("pTwist")[frame];
    Array& out = call.arguments.at(output.name)[frame];
    const int columns = matrix.count() == 20 ? 5 : 4;
    const int channels = std::min(in.channels, columns - 1);
    for (std::size_t i = 0; i < out.count(); ++i) {
      const auto c = static_cast<int>(i % in.channels);
      if (c >= channels) {
        if (!output.keeps_alpha) out.set(i, in[i]);
        continue;
      }
      const auto x = [&](int k) { return static_cast<float>(in[i - c + k]); };
      const auto weight = [&](int k) { return static_cast<float>(matrix[c * columns + k]); };
      float sum = std::fma(weight(0), x(0), channels == 1 ? weight(3) : weight(1) * x(1));
      for (int k = 2; k < channels; ++k) sum = std::fma(weight(k), x(k), sum);
      out.set(i, std::clamp(channels == 1 ? sum : sum + weight(columns - 1), low, high));
    }
  }
}

constexpr int cases = std::size(sizes);
const bool added = add_family("decode-batch", {cases, draw_decode_batch}) &&
                   add_family("twist-batch", {cases, draw_twist_batch}) &&
                   add_reference("ColorTwistBatch", twist_each) &&
                   add_reference("YUVToRGBBatch", decode_each<from_analogue>, is_ours) &&
                   add_reference("YCbCrToRGBBatch", decode_each<from_bt601>, is_ours);

}  // namespace
}  // namespace harness

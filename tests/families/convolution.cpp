#include <cmath>
#include <numeric>

#include "families/pixels.hpp"

namespace harness {
namespace {

// The squares that have kernels of their own come often, to meet many sizes and kinds of taps.
const std::vector<Numbers> masks = {
    {5, 5}, {4, 2}, {3, 3}, {7, 7},  {1, 1}, {5, 5},   {9, 3}, {3, 3}, {15, 15}, {7, 7},   {2, 7},
    {5, 5}, {6, 1}, {3, 3}, {16, 5}, {7, 7}, {1, 4},   {5, 5}, {3, 3}, {7, 7},   {31, 31}, {5, 3},
    {3, 3}, {5, 5}, {7, 7}, {3, 5},  {3, 1}, {60, 44}, {5, 5}, {3, 3}, {7, 7},   {1030, 1}};

// Small taps sum exactly in float, large ones in 32 bits, and huge ones only in 64.
Numbers integer_taps(Draft& draft, std::size_t count) {
  const auto pixel = static_cast<int>(std::exp2(8 * size_of(draft.result.parameter("pSrc").depth)));
  const int kind = draft.benchmark ? 0 : draft.index % 7;
  const int limit = kind == 6       ? NPP_MAX_32S
                    : kind % 3 == 2 ? NPP_MAX_32S / pixel / static_cast<int>(count)
                                    : 9;
  if (kind == 6) draft.result.traits.insert("huge taps");
  Numbers taps(count);
  for (double& tap : taps) tap = draft.random.integer(-limit / 3, limit);
  const double sum = std::accumulate(taps.begin(), taps.end(), 0.0);
  draft.set("nDivisor", {sum == 0 || kind == 3 ? -7 : sum});
  return taps;
}

Numbers float_taps(Draft& draft, std::size_t count) {
  Numbers taps(count);
  for (double& tap : taps) tap = draft.random.real(-0.3, 1);
  const double gain = draft.index % 3 == 1 ? 2.5 : 1;
  const double scale = gain / std::max(0.5, std::accumulate(taps.begin(), taps.end(), 0.0));
  for (double& tap : taps) tap *= scale;
  return taps;
}

void draw(Draft& draft) {
  const Numbers mask = draft.choose("oKernelSize", masks);
  const auto width = static_cast<int>(mask[0]);
  const auto height = static_cast<int>(mask[1]);
  const auto anchor = [&](int side) {
    const std::array places{side / 2, 0, side - 1, draft.random.integer(0, side - 1)};
    return draft.benchmark ? places[0] : draft.random.pick(places);
  };
  const int x = anchor(width);
  const int y = anchor(height);
  draft.set("oAnchor", {1.0 * x, 1.0 * y});
  const std::size_t count = static_cast<std::size_t>(width) * height;
  const bool has_float_taps = is_float(draft.result.parameter("pKernel").depth);
  draft.add_table("pKernel",
                  has_float_taps ? float_taps(draft, count) : integer_taps(draft, count));
  draft.add_image("pSrc", {draft.roi.width + width - 1, draft.roi.height + height - 1},
                  {width - 1 - x, height - 1 - y});
}

void convolve(Case& call) {
  const Array& in = call["pSrc"];
  const Array& taps = call["pKernel"];
  const auto mask = call.pair<NppiSize>("oKernelSize");
  const auto anchor = call.pair<NppiPoint>("oAnchor");
  const float reciprocal = call.has("nDivisor") ? 1 / static_cast<float>(call["nDivisor"][0]) : 0;
  write_pixels(call, [&](int x, int y, int c) -> double {
    double sum = 0;
    for (int i = mask.height - 1; i >= 0; --i) {
      for (int j = mask.width - 1; j >= 0; --j) {
        const double tap = taps[static_cast<std::size_t>(i) * mask.width + j];
        const double pixel = in.at(x + anchor.x - j, y + anchor.y - i, c);
        sum = taps.depth == Depth::k32f
                  ? std::fmaf(static_cast<float>(pixel), static_cast<float>(tap),
                              static_cast<float>(sum))
                  : std::fma(pixel, tap, sum);
      }
    }
    return is_float(taps.depth) ? sum : static_cast<float>(sum) * reciprocal;
  });
}

const bool added = add_family("convolution", {static_cast<int>(masks.size()), draw}) &&
                   add_reference("Filter", convolve) && add_reference("Filter32f", convolve);

}  // namespace
}  // namespace harness

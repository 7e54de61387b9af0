#include <cmath>
#include <numeric>

#include "families/windows.hpp"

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

// Around the 5 and 9 that have kernels of their own.
const std::vector<Numbers> lengths = {{5},  {9}, {15}, {3},  {1}, {4}, {7}, {5}, {2},   {3},
                                      {10}, {5}, {6},  {33}, {8}, {3}, {5}, {9}, {1030}};

bool is_along_row(const Function& function) {
  return std::string_view(function.op).starts_with("FilterRow");
}

void draw_taps_and_source(Draft& draft, NppiSize mask, NppiPoint anchor) {
  const std::size_t count = static_cast<std::size_t>(mask.width) * mask.height;
  const bool has_float_taps = is_float(draft.result.parameter("pKernel").depth);
  draft.add_table("pKernel",
                  has_float_taps ? float_taps(draft, count) : integer_taps(draft, count));
  draw_windowed_source(draft,
                       {mask.width - 1 - anchor.x, mask.height - 1 - anchor.y, anchor.x, anchor.y});
}

void draw(Draft& draft) {
  const Numbers sides = draft.choose("oKernelSize", masks);
  const NppiSize mask{static_cast<int>(sides[0]), static_cast<int>(sides[1])};
  const NppiPoint anchor{draw_anchor(draft, mask.width), draw_anchor(draft, mask.height)};
  draft.set("oAnchor", {1.0 * anchor.x, 1.0 * anchor.y});
  draw_taps_and_source(draft, mask, anchor);
}

void draw_line(Draft& draft) {
  const auto length = static_cast<int>(draft.choose("nMaskSize", lengths)[0]);
  const int anchor = draw_anchor(draft, length);
  draft.set("nAnchor", {1.0 * anchor});
  if (length == 3 || length == 5 || length == 7) {
    draft.result.traits.insert("short");
    if (anchor != length / 2) draft.result.traits.insert("short and off centre");
  }
  if (is_along_row(*draft.result.function)) {
    draw_taps_and_source(draft, {length, 1}, {anchor, 0});
  } else {
    draw_taps_and_source(draft, {1, length}, {0, anchor});
  }
  Array& taps = draft.result["pKernel"];
  for (std::size_t i = 0; i < taps.count(); ++i) {
    if (draft.benchmark || draft.index % 2 == 0) taps.set(i, std::abs(taps[i]));
    if (taps[i] < 0) draft.result.traits.insert("negative taps");
  }
}

void convolve(Case& call, NppiSize mask, NppiPoint anchor) {
  const WindowedSource in(call);
  const Array& taps = call["pKernel"];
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

void convolve_mask(Case& call) {
  convolve(call, call.pair<NppiSize>("oKernelSize"), call.pair<NppiPoint>("oAnchor"));
}

void convolve_line(Case& call) {
  const auto length = static_cast<int>(call["nMaskSize"][0]);
  const auto anchor = static_cast<int>(call["nAnchor"][0]);
  if (is_along_row(*call.function)) return convolve(call, {length, 1}, {anchor, 0});
  convolve(call, {1, length}, {0, anchor});
}

const bool added =
    add_family("convolution", {static_cast<int>(masks.size()), draw}) &&
    add_family("row_or_column", {static_cast<int>(lengths.size()), draw_line}) &&
    add_references({"Filter", "Filter32f", "FilterBorder", "FilterBorder32f"}, convolve_mask) &&
    add_references({"FilterRow", "FilterColumn"}, convolve_line);

}  // namespace
}  // namespace harness

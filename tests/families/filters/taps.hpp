// Draws a caller's taps, and convolves with them.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>

#include "families/windows.hpp"

namespace harness {

// Small taps sum exactly in float, large ones in 32 bits, and huge ones only in 64.
inline Numbers integer_taps(Draft& draft, std::size_t count) {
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

inline Numbers float_taps(Draft& draft, std::size_t count) {
  Numbers taps(count);
  for (double& tap : taps) tap = draft.random.real(-0.3, 1);
  const double gain = draft.index % 3 == 1 ? 2.5 : 1;
  const double scale = gain / std::max(0.5, std::accumulate(taps.begin(), taps.end(), 0.0));
  for (double& tap : taps) tap *= scale;
  return taps;
}

inline void draw_taps_and_source(Draft& draft, NppiSize mask, NppiPoint anchor) {
  const std::size_t count = static_cast<std::size_t>(mask.width) * mask.height;
  const bool has_float_taps = is_float(draft.result.parameter("pKernel").depth);
  draft.add_table("pKernel",
                  has_float_taps ? float_taps(draft, count) : integer_taps(draft, count));
  draw_windowed_source(draft,
                       {mask.width - 1 - anchor.x, mask.height - 1 - anchor.y, anchor.x, anchor.y});
}

inline void convolve(Case& call, NppiSize mask, NppiPoint anchor) {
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

}  // namespace harness

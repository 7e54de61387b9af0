#include "families/colour/from_luma_chroma.hpp"

namespace harness {
namespace {

void decode_nv21(Case& call) {
  const ColourImage from(call, false);
  const bool reversed = name_has(call, "BGR");
  write_pixels(call, [&](int x, int y, int c) {
    const float luma = from.get(x, y, 0);
    const float cb = from.get(x, y, 1) - 128;
    const float cr = from.get(x, y, 2) - 128;
    return Row{std::fma(1.402F, cr, luma),
               std::fma(-0.7141363F, cr, std::fma(-0.3441363F, cb, luma)),
               std::fma(1.772F, cb, luma), 255}[reversed && c < 3 ? 2 - c : c];
  });
}

bool reads_packed_pairs(const Function& function) {
  return is_ours(function) && name_has(function, "_C2");
}

template <const Decoding& Matrix>
void decode_pairs(Case& call) {
  const NppiSize size{call.roi().width / 2 * 2, call.roi().height};
  write_colours(call, size, Matrix);
  Array& out = call["pDst"];
  for (int y = 0; call.has("nAval") && y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) out.set(out.index(x, y, 3), call["nAval"][0]);
  }
}

bool makes_opaque_pixels(const Function& function) {
  return is_ours(function) && name_has(function, "YUV420To") && name_has(function, "_P3C4R");
}

// The RGB form stores its alpha first.
void decode_opaque(Case& call) {
  const ColourImage from(call, false);
  const bool is_reversed = name_has(call, "BGR");
  write_pixels(call, [&](int x, int y, int c) {
    const auto [r, g, b] = from_analogue({from.get(x, y, 0), from.get(x, y, 1), from.get(x, y, 2)});
    constexpr Bounds opaque{255, 255};
    return is_reversed ? std::array{b, g, r, opaque}[c] : std::array{opaque, r, g, b}[c];
  });
}

bool shares_chroma_in_pairs(const Function& function) {
  return is_ours(function) && name_has(function, "YCbCr42");
}

void decode_jpeg(Case& call) {
  write_colours(call, {call.roi().width, call.roi().height / 2 * 2}, from_jpeg);
}

const bool added =
    add_reference("NV21ToRGB", decode_nv21) &&
    add_reference("YUVToRGB", decode_pairs<from_analogue>, reads_packed_pairs) &&
    add_reference("YUVToRGB", decode_opaque, makes_opaque_pixels) &&
    add_reference("YCbCrToRGB", decode_pairs<from_bt601>, reads_packed_pairs) &&
    add_reference("YCbCrToRGB_709HDTV", decode_pairs<from_hdtv>, reads_packed_pairs) &&
    add_reference("YCbCrToRGB_JPEG", decode_jpeg, shares_chroma_in_pairs);

}  // namespace
}  // namespace harness

// RGB to and from the models of one luma and two chroma channels. The coefficients are NPP's, to
// the digit, and so differ a little from those of the standards.
#pragma once

#include "core/convention.hpp"
#include "ops/colour/affine.hpp"
#include "ops/colour/gamma.hpp"
#include "skeletons/pixels/job.hpp"

namespace pixmill {

struct Encoding {
  AffineRow<3> y, cb, cr;
};

inline constexpr Encoding to_bt601{{{0.257F, 0.504F, 0.098F}, 16},
                                   {{-0.148F, -0.291F, 0.439F}, 128},
                                   {{0.439F, -0.368F, -0.071F}, 128}};
inline constexpr Encoding to_bt709{{{0.183F, 0.614F, 0.062F}, 16},
                                   {{-0.101F, -0.338F, 0.439F}, 128},
                                   {{0.439F, -0.399F, -0.040F}, 128}};
inline constexpr Encoding to_hdtv{{{0.213F, 0.715F, 0.072F}, 0},
                                  {{-0.117F, -0.394F, 0.511F}, 128},
                                  {{0.511F, -0.464F, -0.047F}, 128}};
inline constexpr Encoding to_jpeg{{{0.299F, 0.587F, 0.114F}, 0},
                                  {{-0.168736F, -0.331264F, 0.5F}, 128},
                                  {{0.5F, -0.418688F, -0.081312F}, 128}};

struct Encode {
  static constexpr Chroma chroma = Chroma::mean_of_results;
  Encoding matrix;

  explicit Encode(Value<Encoding> matrix) : matrix(matrix.value) {}

  PIXMILL_SHARED Bytes operator()(Floats rgb) const {
    return truncated(matrix.y(rgb), matrix.cb(rgb), matrix.cr(rgb));
  }
};

struct EncodeFirstPixel : Encode {
  static constexpr Chroma chroma = Chroma::first_pixel;
  using Encode::Encode;
};

// Chroma avoids 0 and 255, which digital video reserves.
struct EncodeUnreserved : Encode {
  using Encode::Encode;

  PIXMILL_SHARED Bytes operator()(Floats rgb) const {
    const auto inside = [](float value) { return smaller(larger(value, 1.0F), 254.0F); };
    return truncated(matrix.y(rgb), inside(matrix.cb(rgb)), inside(matrix.cr(rgb)));
  }
};

struct EncodeLinearLight : Encode {
  using Encode::Encode;

  PIXMILL_SHARED Bytes operator()(Bytes linear) const {
    const Bytes rgb = GammaForward{}(linear);
    return Encode::operator()({widen<float>(rgb[0]), widen<float>(rgb[1]), widen<float>(rgb[2])});
  }
};

struct EncodeAnalogue {
  static constexpr Chroma chroma = Chroma::mean_of_results;

  PIXMILL_SHARED Bytes operator()(Floats rgb) const {
    const float y = dot({0.299F, 0.587F, 0.114F}, rgb);
    return truncated(y, std::fma(0.492F, rgb[2] - y, 128.0F), std::fma(0.877F, rgb[0] - y, 128.0F));
  }
};

// NPP's matrices differ in whether green takes Cr before or after Cb, and the order shows in the
// result. So green has a weight for each place, of which one is zero.
struct Decoding {
  float black, luma;
  float red_cr;
  float green_cr_before, green_cb, green_cr_after;
  float blue_cb;
  float lift = 0;  // Half a unit turns truncation into rounding.
};

inline constexpr Decoding from_analogue{0, 1, 1.13983F, 0, -0.39465F, -0.5806F, 2.03211F};
inline constexpr Decoding from_analogue_709{0, 1, 1.28033F, 0, -0.21482F, -0.38059F, 2.12798F};
inline constexpr Decoding from_bt601{16, 1.164F, 1.596F, -0.813F, -0.392F, 0, 2.017F};
inline constexpr Decoding from_bt709{16, 1.164F, 1.793F, -0.534F, -0.213F, 0, 2.115F};
inline constexpr Decoding from_hdtv{0, 1, 1.54F, -0.459F, -0.183F, 0, 1.816F};
inline constexpr Decoding from_jpeg{0, 1, 1.402F, 0, -0.3441363F, -0.7141363F, 1.772F};

constexpr Decoding rounded(Decoding matrix) {
  matrix.lift = 0.5F;
  return matrix;
}

inline constexpr Decoding from_jpeg_rounded =
    rounded({0, 1, 1.402F, 0, -0.34414F, -0.71414F, 1.772F});

struct Decode {
  Decoding matrix;

  explicit Decode(Value<Decoding> given)
      : matrix(follows(convention::rounded_video) ? rounded(given.value) : given.value) {}

  PIXMILL_SHARED Bytes operator()(Floats pixel) const {
    const float y = std::fma(matrix.luma, pixel[0] - matrix.black, matrix.lift);
    const float cb = pixel[1] - 128;
    const float cr = pixel[2] - 128;
    const float green = std::fma(matrix.green_cb, cb, std::fma(matrix.green_cr_before, cr, y));
    return truncated(std::fma(matrix.red_cr, cr, y), std::fma(matrix.green_cr_after, cr, green),
                     std::fma(matrix.blue_cb, cb, y));
  }
};

// Only the formats differ.
struct Resample {
  static constexpr Chroma chroma = Chroma::first_pixel;

  PIXMILL_SHARED Bytes operator()(Bytes pixel) const { return pixel; }
};

}  // namespace pixmill

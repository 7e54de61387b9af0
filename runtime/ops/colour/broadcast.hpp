// RGB to and from full-range video of 8, 10 or 16 bits. As in NPP, each side is scaled to 10 bits,
// where chroma's middle is 512.
#pragma once

#include "ops/colour/affine.hpp"
#include "skeletons/pixels/job.hpp"

namespace pixmill {

inline constexpr NppiColorSpace bt2020 = NPP_BT2020HDTV;

// What 1023 becomes in a sample of type T.
template <class T>
inline constexpr double full_scale = std::same_as<T, Npp8u>     ? 1023 / 4.0
                                     : std::same_as<T, Npp16u>  ? 65535
                                     : std::same_as<T, TenBits> ? 1023
                                                                : 1;

template <class T>
struct TenBitScale {
  static constexpr auto from_sample = static_cast<float>(1023 / full_scale<T>);
  static constexpr auto to_sample = static_cast<float>(full_scale<T> / 1023);
  static constexpr float middle = 512;

  // From the samples' own scale.
  PIXMILL_SHARED static SampleOf<T> rounded(float level) {
    if constexpr (std::same_as<T, Npp16f>) {
      return truncate<T>(unit_interval(level));
    } else if constexpr (std::same_as<T, TenBits>) {
      return truncate<Npp16u>(smaller(larger(level + 0.5F, 0), 1023));
    } else {
      return truncate<T>(level + 0.5F);
    }
  }

  PIXMILL_SHARED static SampleOf<T> sample(float value) { return rounded(value * to_sample); }
};

// Its place among BT.601, BT.709 and BT.2020.
inline int matrix_index(Value<NppiColorSpace> space) {
  if (space.value < NPP_BT601JPEG || space.value > NPP_BT2020HDTV) {
    fail(NPP_NOT_IMPLEMENTED_ERROR, "%s = %d is not BT.601, BT.709 or BT.2020", space.name,
         space.value);
  }
  return space.value - NPP_BT601JPEG;
}

inline void require_no_offset(Value<NppiPoint> offset) {
  if (offset.value.x != 0 || offset.value.y != 0) {
    fail(NPP_BAD_ARGUMENT_ERROR, "%s = {%d, %d} must be {0, 0}; move pSrc instead", offset.name,
         offset.value.x, offset.value.y);
  }
}

struct ChromaWeights {
  float red_v, green_u, green_v, blue_u;
};

inline constexpr ChromaWeights chroma_weights[] = {{1.13983F, -0.39465F, -0.5806F, 2.03211F},
                                                   {1.5748F, -0.187324F, -0.468124F, 1.8556F},
                                                   {1.4746F, -0.1645531F, -0.5713531F, 1.8814F}};

template <class From, class To>
struct DecodeToRgb {
  using In = TenBitScale<From>;
  using Out = TenBitScale<To>;
  ChromaWeights weights;

  explicit DecodeToRgb(Value<NppiColorSpace> space)
      : weights(chroma_weights[matrix_index(space)]) {}
  DecodeToRgb(Value<NppiPoint> offset, Value<NppiColorSpace> space) : DecodeToRgb(space) {
    require_no_offset(offset);
  }

  PIXMILL_SHARED Pixel<To, 3> operator()(Floats pixel) const {
    const float y = pixel[0] * In::from_sample;
    const float u = std::fma(pixel[1], In::from_sample, -In::middle);
    const float v = std::fma(pixel[2], In::from_sample, -In::middle);
    return {Out::sample(std::fma(weights.red_v, v, y)),
            Out::sample(std::fma(weights.green_u, u, std::fma(weights.green_v, v, y))),
            Out::sample(std::fma(weights.blue_u, u, y))};
  }
};

template <class From, class To>
struct DecodeBroadcast : DecodeToRgb<From, To> {
  using DecodeToRgb<From, To>::DecodeToRgb;
};

// Halves take their alpha as a float.
template <class From>
struct DecodeBroadcast<From, Npp16f> : DecodeToRgb<From, Npp16f> {
  Alpha alpha;

  DecodeBroadcast(Value<NppiPoint> offset, Value<NppiColorSpace> space,
                  Value<float> given = {"", 1})
      : DecodeToRgb<From, Npp16f>(offset, space),
        alpha{static_cast<Npp16u>(truncate<Npp16f>(given.value).fp16)} {}
};

// The weights of red, green and blue in Y, U and V.
inline constexpr Pixel<Floats, 3> rgb_weights[] = {
    {{{0.299F, 0.587F, 0.114F}, {-0.14713F, -0.28886F, 0.436F}, {0.615F, -0.51499F, -0.10001F}}},
    {{{0.2126F, 0.7152F, 0.0722F}, {-0.114572F, -0.385428F, 0.5F}, {0.5F, -0.454153F, -0.045847F}}},
    {{{0.2627F, 0.678F, 0.0593F}, {-0.1396F, -0.3604F, 0.5F}, {0.5F, -0.4598F, -0.0402F}}}};

template <class From, class To>
struct EncodeBroadcast {
  using In = TenBitScale<From>;
  using Out = TenBitScale<To>;
  static constexpr Chroma chroma = Chroma::mean_of_upper_levels;
  Pixel<Floats, 3> weights;

  explicit EncodeBroadcast(Value<NppiColorSpace> space)
      : weights(rgb_weights[matrix_index(space)]) {}
  EncodeBroadcast(Value<NppiPoint> offset, Value<NppiColorSpace> space) : EncodeBroadcast(space) {
    require_no_offset(offset);
  }

  // In the destination's scale, and summed in NPP's order.
  PIXMILL_SHARED float level(Floats rgb, int c) const {
    const Floats w = weights[c];
    float sum = c == 0 ? 0 : Out::middle;
    for (int k = 2; k >= 0; --k) sum = std::fma(w[k], rgb[k] * In::from_sample, sum);
    return sum * Out::to_sample;
  }

  PIXMILL_SHARED static SampleOf<To> sample(float level) { return Out::rounded(level); }

  PIXMILL_SHARED Pixel<SampleOf<To>, 3> operator()(Floats rgb) const {
    return {sample(level(rgb, 0)), sample(level(rgb, 1)), sample(level(rgb, 2))};
  }
};

// NPP's one form with planes limits each pixel's chroma before it takes the mean.
struct EncodeTenBitPlanes : EncodeBroadcast<Npp8u, TenBits> {
  using EncodeBroadcast::EncodeBroadcast;

  PIXMILL_SHARED float level(Floats rgb, int c) const {
    return smaller(larger(EncodeBroadcast::level(rgb, c), -0.5F), 1022.5F);
  }
};

}  // namespace pixmill

#include "chains.hpp"

namespace bench {
namespace {

constexpr NppiPoint corner{0, 0};
constexpr NppiBorderType replicate = NPP_BORDER_REPLICATE;
constexpr NppiMaskSize three = NPP_MASK_SIZE_3_X_3;
constexpr NppiMaskSize five = NPP_MASK_SIZE_5_X_5;
constexpr int linear = NPPI_INTER_LINEAR;

NppiRect whole(NppiSize size) { return {0, 0, size.width, size.height}; }

// The usual forms of call. Each gives its destination.
template <class To, class From, class... Rest>
Image<To> unary(Program& p, const char* name, Image<From> from, Image<To> to, Rest... rest) {
  p.call(name, from.data, from.step, to.data, to.step, p.size, rest...);
  return to;
}

template <class T, class... Rest>
Image<T> binary(Program& p, const char* name, Image<T> a, Image<T> b, Image<T> to, Rest... rest) {
  p.call(name, a.data, a.step, b.data, b.step, to.data, to.step, p.size, rest...);
  return to;
}

template <class To, class From, class Constant, class... Rest>
Image<To> with_constant(Program& p, const char* name, Image<From> from, Constant constant,
                        Image<To> to, Rest... rest) {
  p.call(name, from.data, from.step, constant, to.data, to.step, p.size, rest...);
  return to;
}

template <class To, class From, class... Mask>
Image<To> filter(Program& p, const char* name, Image<From> from, Image<To> to, Mask... mask) {
  p.call(name, from.data, from.step, p.size, corner, to.data, to.step, p.size, mask..., replicate);
  return to;
}

void edges(Program& p) {
  const auto bytes = [&] { return p.temporary<Npp8u>(1); };
  const auto shorts = [&] { return p.temporary<Npp16s>(1); };
  const auto grey = unary(p, "nppiRGBToGray_8u_C3C1R", p.input<Npp8u>(3), bytes());
  const auto soft = filter(p, "nppiFilterGaussBorder_8u_C1R", grey, bytes(), five);
  const auto dy = filter(p, "nppiFilterSobelHorizBorder_8u16s_C1R", soft, shorts(), three);
  const auto dx = filter(p, "nppiFilterSobelVertBorder_8u16s_C1R", soft, shorts(), three);
  const auto down = unary(p, "nppiAbs_16s_C1R", dy, shorts());
  const auto across = unary(p, "nppiAbs_16s_C1R", dx, shorts());
  const auto sum = binary(p, "nppiAdd_16s_C1RSfs", down, across, shorts(), 0);
  with_constant(p, "nppiCompareC_16s_C1R", sum, Npp16s{100}, p.output<Npp8u>(1), NPP_CMP_GREATER);
}

void motion(Program& p) {
  const auto bytes = [&] { return p.temporary<Npp8u>(1); };
  const auto soft = filter(p, "nppiFilterGaussBorder_8u_C1R", p.input<Npp8u>(1), bytes(), five);
  const auto change = binary(p, "nppiAbsDiff_8u_C1R", soft, p.input<Npp8u>(1), bytes());
  const auto moved =
      with_constant(p, "nppiCompareC_8u_C1R", change, Npp8u{25}, bytes(), NPP_CMP_GREATER);
  const auto thin = filter(p, "nppiErode3x3Border_8u_C1R", moved, bytes());
  const auto mask = filter(p, "nppiDilate3x3Border_8u_C1R", thin, bytes());
  p.call("nppiCountInRange_8u_C1R", mask.data, mask.step, p.size, p.output<int>(1, {1, 1}).data,
         Npp8u{255}, Npp8u{255}, p.scratch());
}

void unsharp(Program& p) {
  const auto rgb = [&] { return p.temporary<Npp8u>(3); };
  const auto image = p.input<Npp8u>(3);
  const auto soft = filter(p, "nppiFilterGaussBorder_8u_C3R", image, rgb(), five);
  const auto lighter = binary(p, "nppiSub_8u_C3RSfs", soft, image, rgb(), 0);
  const auto darker = binary(p, "nppiSub_8u_C3RSfs", image, soft, rgb(), 0);
  const auto raised = binary(p, "nppiAdd_8u_C3RSfs", image, lighter, rgb(), 0);
  binary(p, "nppiSub_8u_C3RSfs", darker, raised, p.output<Npp8u>(3), 0);
}

void camera(Program& p) {
  static constexpr float twist[3][4] = {
      {1.5F, -0.3F, -0.2F, 0}, {-0.2F, 1.4F, -0.2F, 0}, {0, -0.5F, 1.5F, 0}};
  const auto rgb = [&] { return p.temporary<Npp8u>(3); };
  const auto raw = p.input<Npp8u>(1);
  const auto bent = rgb();
  p.call("nppiCFAToRGB_8u_C1C3R", raw.data, raw.step, p.size, whole(p.size), bent.data, bent.step,
         NPPI_BAYER_RGGB, NPPI_INTER_UNDEFINED);
  const auto xs = p.map(false);
  const auto ys = p.map(true);
  const auto straight = rgb();
  p.call("nppiRemap_8u_C3R", bent.data, p.size, bent.step, whole(p.size), xs.data, xs.step, ys.data,
         ys.step, straight.data, straight.step, p.size, linear);
  const auto true_colour = unary(p, "nppiColorTwist32f_8u_C3R", straight, rgb(), twist);
  const auto shown = unary(p, "nppiGammaFwd_8u_C3R", true_colour, rgb());
  const NppiSize half{p.size.width / 2, p.size.height / 2};
  const Image<Npp8u> y = p.output<Npp8u>(1), u = p.output<Npp8u>(1, half),
                     v = p.output<Npp8u>(1, half);
  Npp8u* planes[] = {y.data, u.data, v.data};
  int steps[] = {y.step, u.step, v.step};
  p.call("nppiRGBToYUV420_8u_C3P3R", shown.data, shown.step, planes, steps, p.size);
}

void tensor(Program& p) {
  static constexpr float mean[] = {123.675F, 116.28F, 103.53F};
  static constexpr float scale[] = {1 / 58.395F, 1 / 57.12F, 1 / 57.375F};
  constexpr NppiSize small{640, 360};
  const auto floats = [&] { return p.temporary<float>(3, small); };
  const auto luma = p.input<Npp8u>(1);
  const Npp8u* video[] = {luma.data, p.input<Npp8u>(1, {p.size.width, p.size.height / 2}).data};
  const auto rgb = p.temporary<Npp8u>(3);
  p.call("nppiNV12ToRGB_709CSC_8u_P2C3R", video, luma.step, rgb.data, rgb.step, p.size);
  const auto shrunk = p.temporary<Npp8u>(3, small);
  p.call("nppiResize_8u_C3R", rgb.data, rgb.step, p.size, whole(p.size), shrunk.data, shrunk.step,
         small, whole(small), linear);
  const Image<float> real = floats(), centred = floats(), scaled = floats();
  p.call("nppiConvert_8u32f_C3R", shrunk.data, shrunk.step, real.data, real.step, small);
  p.call("nppiSubC_32f_C3R", real.data, real.step, mean, centred.data, centred.step, small);
  p.call("nppiMulC_32f_C3R", centred.data, centred.step, scale, scaled.data, scaled.step, small);
  const auto red = p.output<float>(1, small);
  float* planes[] = {red.data, p.output<float>(1, small).data, p.output<float>(1, small).data};
  p.call("nppiCopy_32f_C3P3R", scaled.data, scaled.step, planes, red.step, small);
}

// (raw - dark) / flat, brightened and cut to bytes.
void flat_field(Program& p) {
  const auto floats = [&] { return p.temporary<float>(1); };
  const auto raw = unary(p, "nppiConvert_16u32f_C1R", p.input<Npp16u>(1), floats());
  const auto light = binary(p, "nppiSub_32f_C1R", p.input<float>(1), raw, floats());
  const auto even = binary(p, "nppiDiv_32f_C1R", p.input<float>(1), light, floats());
  const auto bright = with_constant(p, "nppiMulC_32f_C1R", even, 0.004F, floats());
  unary(p, "nppiConvert_32f8u_C1R", bright, p.output<Npp8u>(1), NPP_RND_NEAR);
}

void gradient_size(Program& p) {
  const auto floats = [&] { return p.temporary<float>(1); };
  const auto soft = filter(p, "nppiFilterGaussBorder_32f_C1R", p.input<float>(1), floats(), three);
  const auto dy = filter(p, "nppiFilterSobelHorizBorder_32f_C1R", soft, floats());
  const auto dx = filter(p, "nppiFilterSobelVertBorder_32f_C1R", soft, floats());
  const auto yy = unary(p, "nppiSqr_32f_C1R", dy, floats());
  const auto xx = unary(p, "nppiSqr_32f_C1R", dx, floats());
  const auto sum = binary(p, "nppiAdd_32f_C1R", xx, yy, floats());
  unary(p, "nppiSqrt_32f_C1R", sum, p.output<float>(1));
}

// The mean of the squares, less the square of the mean.
void local_variance(Program& p) {
  const auto floats = [&] { return p.temporary<float>(1); };
  const auto image = p.input<float>(1);
  const auto squares = unary(p, "nppiSqr_32f_C1R", image, floats());
  const auto power = filter(p, "nppiFilterGaussBorder_32f_C1R", squares, floats(), five);
  const auto mean = filter(p, "nppiFilterGaussBorder_32f_C1R", image, floats(), five);
  const auto squared = unary(p, "nppiSqr_32f_C1R", mean, floats());
  binary(p, "nppiSub_32f_C1R", squared, power, p.output<float>(1));
}

void colour_mask(Program& p) {
  static constexpr Npp8u low[] = {20, 60, 60};
  static constexpr Npp8u high[] = {120, 255, 255};
  const auto bytes = [&] { return p.temporary<Npp8u>(1); };
  const auto hsv = unary(p, "nppiRGBToHSV_8u_C3R", p.input<Npp8u>(3), p.temporary<Npp8u>(3));
  const auto above = with_constant(p, "nppiCompareC_8u_C3R", hsv, low, bytes(), NPP_CMP_GREATER_EQ);
  const auto below = with_constant(p, "nppiCompareC_8u_C3R", hsv, high, bytes(), NPP_CMP_LESS_EQ);
  const auto inside = binary(p, "nppiAnd_8u_C1R", above, below, bytes());
  const auto filled = filter(p, "nppiDilate3x3Border_8u_C1R", inside, bytes());
  filter(p, "nppiErode3x3Border_8u_C1R", filled, p.output<Npp8u>(1));
}

// How sharp and how bright a frame is.
void focus(Program& p) {
  const auto grey = unary(p, "nppiRGBToGray_8u_C3C1R", p.input<Npp8u>(3), p.temporary<Npp8u>(1));
  const auto bends =
      filter(p, "nppiFilterLaplaceBorder_8u16s_C1R", grey, p.temporary<Npp16s>(1), three);
  Npp8u* scratch = p.scratch();
  p.call("nppiNorm_L2_16s_C1R", bends.data, bends.step, p.size, p.output<double>(1, {1, 1}).data,
         scratch);
  p.call("nppiMean_8u_C1R", grey.data, grey.step, p.size, scratch,
         p.output<double>(1, {1, 1}).data);
}

constexpr Chain all[] = {{"edges", edges},
                         {"motion", motion},
                         {"unsharp", unsharp},
                         {"camera", camera},
                         {"tensor", tensor},
                         {"flat_field", flat_field},
                         {"gradient_size", gradient_size},
                         {"local_variance", local_variance},
                         {"colour_mask", colour_mask},
                         {"focus", focus}};

}  // namespace

std::span<const Chain> chains() { return all; }

}  // namespace bench

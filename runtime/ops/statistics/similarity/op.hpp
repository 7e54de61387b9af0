// SSIM and its two multi-scale forms. ops/statistics/similarity/job.hpp says what each member is
// for.
#pragma once

#include "core/elementary.hpp"
#include "core/view.hpp"

namespace pixmill {

// The Gaussian window, with a deviation of 1.5. Its values are pixels less mid-grey, whose squares
// lose less to rounding.
struct SsimWindow {
  static constexpr int reach = 5;
  static constexpr int side = 2 * reach + 1;
  static constexpr int terms = 5;
  static constexpr float grey = 128;
  static constexpr float contrast_stabiliser = 58.5225F;

  Pixel<float, terms> means;  // of the terms

  PIXMILL_SHARED static Pixel<float, terms> terms_of(Pixel<float, 2> pixels) {
    const float a = pixels[0] - grey;
    const float b = pixels[1] - grey;
    return {a, b, a * a, b * b, a * b};
  }

  // Of `value(0)` to `value(side - 1)`, along one axis.
  template <class Value>
  PIXMILL_SHARED static float weigh(Value value) {
    constexpr float weights[] = {0.00102838008F, 0.00759875814F, 0.0360007721F,
                                 0.109360690F,   0.213005538F,   0.266011725F};
    float sum = weights[0] * value(0);
    for (int k = 1; k < side; ++k) sum = std::fma(weights[lesser(k, side - 1 - k)], value(k), sum);
    return sum;
  }

  PIXMILL_SHARED float variance(int image) const {
    return std::fma(-means[image], means[image], means[2 + image]);
  }
  PIXMILL_SHARED float covariance() const { return std::fma(-means[0], means[1], means[4]); }

  PIXMILL_SHARED float luminance(float stabiliser) const {
    const float a = means[0] + grey;
    const float b = means[1] + grey;
    const float squares = a * a + b * b + stabiliser;
    return squares == 0 ? 1 : divide(2 * (a * b) + stabiliser, squares);
  }
  PIXMILL_SHARED float luminance() const { return luminance(6.5025F); }

  PIXMILL_SHARED float contrast_and_structure() const {
    constexpr float stabiliser = contrast_stabiliser;
    // Only a variance that rounding has made too small can take it past 1.
    const float variances = variance(0) + variance(1) + stabiliser;
    return lesser(divide(2 * std::fabs(covariance()) + stabiliser, variances), 1.0F);
  }
};

struct Ssim {
  static constexpr int levels = 1;
  static constexpr int scores = 1;
  static constexpr int margin = 0;
  static constexpr int least_side = 1;

  // Brings the shorter side near 256.
  PIXMILL_SHARED static int first_factor(NppiSize size) {
    return greater(1, (lesser(size.width, size.height) / 128 + 1) / 2);
  }

  PIXMILL_SHARED static Pixel<float, 1> score(const SsimWindow& window, int /*level*/) {
    return {window.luminance() * window.contrast_and_structure()};
  }
  PIXMILL_SHARED static double factor(Pixel<double, 1> means, int /*level*/) { return means[0]; }
};

struct FiveScales {
  static constexpr int levels = 5;

  PIXMILL_SHARED static int first_factor(NppiSize /*size*/) { return 1; }

  PIXMILL_SHARED static float exponent(int level) {
    return level == 0   ? 0.0448F
           : level == 1 ? 0.2856F
           : level == 2 ? 0.3001F
           : level == 3 ? 0.2363F
                        : 0.1333F;
  }
};

struct WeightedMsSsim : FiveScales {
  static constexpr int scores = 1;
  static constexpr int margin = 0;
  static constexpr int least_side = 16;
  static constexpr int taps = 2;

  PIXMILL_SHARED static constexpr float tap(int /*k*/) { return 0.5F; }

  PIXMILL_SHARED static Pixel<float, 1> score(const SsimWindow& window, int level) {
    float value = window.contrast_and_structure();
    if (level == levels - 1) value *= window.luminance();
    return {elementary::exp(exponent(level) * elementary::log_of_normal(value))};
  }
  PIXMILL_SHARED static double factor(Pixel<double, 1> means, int /*level*/) { return means[0]; }
};

// Without stabilisers, and with luminance, contrast and structure averaged apart.
struct PlainMsSsim : FiveScales {
  static constexpr int scores = 3;
  static constexpr int margin = SsimWindow::reach;
  static constexpr int least_side = SsimWindow::side << (levels - 1);
  static constexpr int taps = 9;

  // The low pass of the 9/7 wavelet.
  PIXMILL_SHARED static constexpr float tap(int k) {
    constexpr float half[] = {0.026727F, -0.016828F, -0.078201F, 0.266846F, 0.602914F};
    return half[lesser(k, taps - 1 - k)];
  }

  PIXMILL_SHARED static Pixel<float, 3> score(const SsimWindow& window, int level) {
    const float luminance = level == levels - 1 ? window.luminance(0) : 1;
    // A variance that rounding alone could have made counts as none.
    const auto is_flat = [&](int k) {
      return window.variance(k) <= 0x1p-20F * window.means[2 + k] + 0x1p-20F;
    };
    if (is_flat(0) || is_flat(1)) {
      const float agreement = is_flat(0) && is_flat(1) ? 1 : 0;
      return {luminance, agreement, agreement};
    }
    const float deviations = std::sqrt(window.variance(0) * window.variance(1));
    return {luminance, divide(2 * deviations, window.variance(0) + window.variance(1)),
            divide(window.covariance(), deviations)};
  }

  PIXMILL_SHARED static double factor(Pixel<double, 3> means, int level) {
    const double product = std::fabs(means[0] * means[1] * means[2]);
    return product == 0 ? 0 : elementary::exp(exponent(level) * elementary::log(product));
  }
};

// Only the size query needs the channels as a type.
template <class Form, int Channels>
struct OnChannels {
  using Measure = Form;
  static constexpr int channels = Channels;
};

}  // namespace pixmill

// Measures of a picture's quality that need only sums over whole images.
#pragma once

#include "core/elementary.hpp"
#include "core/view.hpp"

namespace pixmill {

template <int Channels>
struct MeanSquaredError {
  using Source = Npp8u;
  using Sums = Pixel<Npp64u, 1>;
  static constexpr int channels = Channels;

  PIXMILL_SHARED static void add(Sums& sums, Pixel<Npp8u, 2> values, Pixel<Npp8u, 2> /*origin*/) {
    const int difference = values[0] - values[1];
    sums[0] += Index{difference} * difference;
  }

  PIXMILL_SHARED static double result(const Sums& sums, Pixel<Npp8u, 2> /*origin*/, double pixels) {
    return static_cast<double>(sums[0]) / pixels;
  }
};

template <int Channels>
struct PeakSignalToNoise : MeanSquaredError<Channels> {
  using Error = MeanSquaredError<Channels>;

  PIXMILL_SHARED static double result(const typename Error::Sums& sums, Pixel<Npp8u, 2> origin,
                                      double pixels) {
    const double ratio = 255 * 255 / Error::result(sums, origin, pixels);
    return 10 * std::numbers::log10e * elementary::log(ratio);
  }
};

// Values count from the origin, so that a high level with a small spread loses nothing.
template <class T, int Channels>
struct QualityIndex {
  using Source = T;
  using Sums = Pixel<double, 4>;  // of a, b, a² + b², and a · b
  static constexpr int channels = Channels;

  PIXMILL_SHARED static void add(Sums& sums, Pixel<T, 2> values, Pixel<T, 2> origin) {
    const double a = static_cast<double>(values[0]) - origin[0];
    const double b = static_cast<double>(values[1]) - origin[1];
    sums = {sums[0] + a, sums[1] + b, std::fma(a, a, std::fma(b, b, sums[2])),
            std::fma(a, b, sums[3])};
  }

  PIXMILL_SHARED static double result(const Sums& sums, Pixel<T, 2> origin, double pixels) {
    const auto agreement = [](double product, double squares) {
      return squares == 0 ? 1 : 2 * product / squares;
    };
    const double a = sums[0] / pixels;
    const double b = sums[1] / pixels;
    const double first = origin[0] + a;
    const double second = origin[1] + b;
    return agreement(first * second, first * first + second * second) *
           agreement(sums[3] - a * sums[1], sums[2] - (a * sums[0] + b * sums[1]));
  }
};

}  // namespace pixmill

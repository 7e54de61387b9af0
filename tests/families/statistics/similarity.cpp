// References for SSIM and its multi-scale forms. quality.cpp draws their cases.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "families/statistics/quality.hpp"

namespace harness {
namespace {

constexpr double exponents[] = {0.0448, 0.2856, 0.3001, 0.2363, 0.1333};
constexpr int reach = 5;

enum class Edge { repeat, reflect };

// Filters the rows, keeps one column in `step`, and transposes.
Grey filter_rows(const Grey& in, const Numbers& taps, int step, Edge edge) {
  Grey out(in.height, step == 1 ? in.width : in.width / step + in.width % 2);
  const auto count = static_cast<int>(taps.size());
  for (int y = 0; y < in.height; ++y) {
    for (int x = 0; x < out.height; ++x) {
      double sum = 0;
      for (int k = 0; k < count; ++k) {
        const int place = x * step - count / 2 + k;
        const int mirrored = place < 0 ? -1 - place : std::min(place, 2 * in.width - 1 - place);
        sum += taps[k] *
               in.at(std::clamp(edge == Edge::reflect ? mirrored : place, 0, in.width - 1), y);
      }
      out.at(y, x) = sum;
    }
  }
  return out;
}

Grey filter(const Grey& in, const Numbers& taps, int step, Edge edge) {
  return filter_rows(filter_rows(in, taps, step, edge), taps, step, edge);
}

struct Window {
  double mean_a, mean_b, variance_a, variance_b, covariance;

  double luminance(double stabiliser = 6.5025) const {
    return (2 * mean_a * mean_b + stabiliser) / (mean_a * mean_a + mean_b * mean_b + stabiliser);
  }
  double detail() const {
    return (2 * std::abs(covariance) + 58.5225) / (variance_a + variance_b + 58.5225);
  }
};

std::vector<Window> windows_of(const Grey& a, const Grey& b, int margin) {
  Numbers gauss;
  for (int k = -reach; k <= reach; ++k) gauss.push_back(std::exp(-k * k / (2 * 1.5 * 1.5)));
  const double total = std::accumulate(gauss.begin(), gauss.end(), 0.0);
  for (double& weight : gauss) weight /= total;
  const auto blur = [&](const Grey& plane) { return filter(plane, gauss, 1, Edge::repeat); };
  const auto blur_product = [&](Grey left, const Grey& right) {
    for (std::size_t i = 0; i < left.values.size(); ++i) left.values[i] *= right.values[i];
    return blur(left);
  };
  const Grey means[] = {blur(a), blur(b), blur_product(a, a), blur_product(b, b),
                        blur_product(a, b)};
  std::vector<Window> windows;
  for (int y = margin; y < a.height - margin; ++y) {
    for (int x = margin; x < a.width - margin; ++x) {
      const double first = means[0].at(x, y);
      const double second = means[1].at(x, y);
      windows.push_back({first, second, means[2].at(x, y) - first * first,
                         means[3].at(x, y) - second * second, means[4].at(x, y) - first * second});
    }
  }
  return windows;
}

template <class Score>
double mean_of(const std::vector<Window>& windows, Score score) {
  double sum = 0;
  for (const Window& window : windows) sum += score(window);
  return sum / static_cast<double>(windows.size());
}

double ssim(const Grey& a, const Grey& b) {
  const int side = std::max(1, static_cast<int>(std::lround(std::min(a.width, a.height) / 256.0)));
  const Numbers box(side, 1.0 / side);
  return mean_of(
      windows_of(filter(a, box, side, Edge::reflect), filter(b, box, side, Edge::reflect), 0),
      [](const Window& window) { return window.luminance() * window.detail(); });
}

void structural_similarity(Case& call) {
  const double c1 = std::pow(0.01 * call["nDataRange"][0], 2);
  const double c2 = std::pow(0.03 * call["nDataRange"][0], 2);
  const int channels = call["pSrc1"].channels;
  double sum = 0;
  for (int c = 0; c < channels; ++c) {
    sum += mean_of(windows_of({call["pSrc1"], c}, {call["pSrc2"], c}, reach), [&](const Window& w) {
      return w.luminance(c1) * (2 * w.covariance + c2) / (w.variance_a + w.variance_b + c2);
    });
  }
  call["pSimilarity"].set(0, sum / channels);
}

// The product of `rate(windows, exponent, is_last)` over the scales.
template <class Rate>
double over_scales(Grey a, Grey b, const Numbers& taps, int margin, Rate rate) {
  double product = 1;
  for (const double& exponent : exponents) {
    product *= rate(windows_of(a, b, margin), exponent, &exponent == std::end(exponents) - 1);
    a = filter(a, taps, 2, Edge::reflect);
    b = filter(b, taps, 2, Edge::reflect);
  }
  return product;
}

double weighted(const Grey& a, const Grey& b) {
  return over_scales(a, b, {0.5, 0.5}, 0, [](const auto& windows, double exponent, bool is_last) {
    return mean_of(windows, [&](const Window& window) {
      return std::pow(window.detail() * (is_last ? window.luminance() : 1), exponent);
    });
  });
}

double plain(const Grey& a, const Grey& b) {
  const Numbers wavelet = {0.026727, -0.016828, -0.078201, 0.266846, 0.602914,
                           0.266846, -0.078201, -0.016828, 0.026727};
  return over_scales(a, b, wavelet, reach, [](const auto& windows, double exponent, bool is_last) {
    const auto mean_unless_flat = [&](auto score) {
      return mean_of(windows, [&](const Window& w) {
        const int flat = (w.variance_a < 1e-6 ? 1 : 0) + (w.variance_b < 1e-6 ? 1 : 0);
        return flat > 0 ? flat - 1 : score(w, std::sqrt(w.variance_a * w.variance_b));
      });
    };
    const double contrast = mean_unless_flat([](const Window& w, double deviations) {
      return 2 * deviations / (w.variance_a + w.variance_b);
    });
    const double structure = mean_unless_flat(
        [](const Window& w, double deviations) { return w.covariance / deviations; });
    const double luminance = mean_of(windows, [](const Window& w) { return w.luminance(0); });
    return std::pow((is_last ? luminance : 1) * contrast * std::abs(structure), exponent);
  });
}

const bool added = add_reference("StructuralSimilarity", structural_similarity) &&
                   add_reference("SSIM", measure_pairs<ssim>) &&
                   add_reference("SSIMBatch", measure_pairs<ssim>) &&
                   add_reference("WMSSSIM", measure_pairs<weighted>) &&
                   add_reference("WMSSSIMBatch", measure_pairs<weighted>) &&
                   add_reference("MSSSIM", measure_pairs<plain>);

}  // namespace
}  // namespace harness

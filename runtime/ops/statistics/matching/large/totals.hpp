// A match with a large template. Each measure follows from three totals over the window, which the
// back ends find in their own ways. For bytes those are exact, so both give the same bits.
#pragma once

#include "ops/statistics/matching/images.hpp"
#include "ops/statistics/matching/op.hpp"

namespace pixmill {

// A transform would spread any other value over its whole tile. It counts as zero instead, and the
// windows that hold it give NaN.
template <class Real>
PIXMILL_SHARED bool is_transformable(Real value) {
  return std::fabs(value) <= Real{0x1p60};
}

struct WindowTotals {
  double products;  // with the template
  double sum;
  double squares;
};

// Of one channel.
class TemplateTotals {
 public:
  // From the sums of the taps less `origin`, and of the squares of those.
  PIXMILL_SHARED static TemplateTotals of(Likeness measure, double area, double origin, double sum,
                                          double squares) {
    TemplateTotals totals;
    totals.measure_ = measure;
    totals.area_ = area;
    totals.inverse_area_ = 1 / area;
    totals.sum_ = sum + area * origin;
    totals.squares_ = squares + origin * (sum + totals.sum_);
    totals.summary_ = TemplateSummary<float>::of(
        totals.sum_ * totals.inverse_area_,
        measure == Likeness::coefficient ? totals.about_means(squares, sum, sum) : totals.squares_);
    return totals;
  }

  PIXMILL_SHARED double area() const { return area_; }
  PIXMILL_SHARED double sum() const { return sum_; }

  PIXMILL_SHARED Likeness measure() const { return measure_; }

  // Whether a plain correlation is just these products, as it is unless score() would find the
  // window's squares to be noise. They are at least the products' square over the template's.
  bool is_above_noise(double products, double tile_squares) const {
    return products * products > 4 * noise_in(tile_squares) * squares_;
  }

  // Calls `use` with the measure as a constant, so that a loop over score() vectorises.
  template <class Use>
  void with_measure(Use use) const {
    using enum Likeness;
    if (measure_ == correlation) return use(std::integral_constant<Likeness, correlation>{});
    if (measure_ == normed) return use(std::integral_constant<Likeness, normed>{});
    if (measure_ == distance) return use(std::integral_constant<Likeness, distance>{});
    use(std::integral_constant<Likeness, coefficient>{});
  }

  // Sums of floats run through a whole tile, whose squares add up to `tile_squares`. What is less
  // than their rounding error counts as nothing. For integers, give 0.
  PIXMILL_SHARED float score(Likeness measure, WindowTotals window, double tile_squares) const {
    const double noise = noise_in(tile_squares);
    double above = window.products;
    double below = window.squares;
    if (measure == Likeness::coefficient) {
      above = about_means(above, window.sum, sum_);
      below = about_means(below, window.sum, window.sum);
    }
    if (below <= noise) above = below = 0;
    if (measure == Likeness::correlation) return static_cast<float>(above);
    if (measure == Likeness::distance) above = greater((below - above) + (squares_ - above), 0.0);
    const auto ratio = summary_.normalise(static_cast<float>(above), static_cast<float>(below));
    const bool is_flat = measure == Likeness::coefficient && ratio.below <= 0;
    return is_flat ? 0 : static_cast<float>(ratio);
  }

 private:
  PIXMILL_SHARED static double noise_in(double tile_squares) { return 0x1p-44 * tile_squares; }

  // A sum of products, once each factor has its mean taken off. For flat integers it is exactly 0.
  PIXMILL_SHARED double about_means(double products, double sum, double other_sum) const {
    return (area_ * products - sum * other_sum) * inverse_area_;
  }

  Likeness measure_;
  double area_;
  double inverse_area_;
  double sum_;
  double squares_;
  TemplateSummary<float> summary_;
};

struct LargeMatch : MatchImages {
  // Floats hold the sums of any smaller template of bytes exactly.
  static constexpr int least_area = 256;

  Likeness measure;

  bool has_spectra() const {
    // The plan is for windows inside the source, and for unsigned pixels and float results.
    const bool is_valid = frame.size.width == source_size.width - pattern_size.width + 1 &&
                          frame.size.height == source_size.height - pattern_size.height + 1;
    return scratch != nullptr && is_valid && depth != Depth::k8s && !writes_bytes &&
           SpectraPlan::repays(source_size, pattern_size, depth == Depth::k8u);
  }
};

}  // namespace pixmill

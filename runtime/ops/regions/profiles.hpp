// The mean and deviation of each ring about a centre. A ring's pixels are found row by row, and
// summed in a fixed order, so there is no scratch and no atomic.
#pragma once

#include "ops/regions/connectivity.hpp"

namespace pixmill {

class RadialProfile {
 public:
  RadialProfile(const Roi& roi, const Image<const float>& from, Value<NppiPoint32f> centre,
                Pointer<NppiProfileData> profile, Value<Npp16u> rings)
      : size_(regions::countable(roi, highest<int>)),
        image_(from.view(size_.width)),
        centre_{finite_value(centre.name, centre.value.x),
                finite_value(centre.name, centre.value.y)},
        profile_(profile.data),
        rings_(rings.value) {}

  RadialProfile(const Roi& roi, const Image<const float>& from, Value<NppiPoint32f> centre,
                Value<float> stretch, Value<float> angle, Pointer<NppiProfileData> profile,
                Value<Npp16u> rings)
      : RadialProfile(roi, from, centre, profile, rings) {
    if (finite_value(stretch.name, stretch.value) < 1)
      fail(NPP_RANGE_ERROR, "%s = %g is below 1", stretch.name, stretch.value);
    // The long axis points along (sine, -cosine).
    const double sine = std::sin(finite_value(angle.name, angle.value));
    const double cosine = std::cos(double{angle.value});
    const double lost = 1 - 1 / (double{stretch.value} * stretch.value);
    xx_ = 1 - lost * sine * sine;
    xy_ = lost * sine * cosine;
    yy_ = 1 - lost * cosine * cosine;
  }

  template <class Runner>
  void run(const Runner& runner) const {
    runner.totals(*this);
  }

  struct Sums {
    double count, values, squares;

    PIXMILL_SHARED void merge(const Sums& other) {
      *this = {count + other.count, values + other.values, squares + other.squares};
    }
  };

  Index count() const { return rings_; }

  // Half of the lanes take the ring's left side, and half its right.
  PIXMILL_SHARED Sums part(int ring, int lane) const {
    const double inner = 1.0 * ring * ring;
    const double outer = (ring + 1.0) * (ring + 1.0);
    const bool is_right = lane % 2 == 1;
    Sums sums{};
    for (Index y = lane / 2; y < size_.height; y += passes::lanes_in_total / 2) {
      // In a row, a pixel's squared radius is xx · (x − middle)² + least.
      const double dy = static_cast<double>(y) - centre_.y;
      const double middle = centre_.x - xy_ / xx_ * dy;
      const double least = (yy_ - xy_ / xx_ * xy_) * dy * dy;
      if (least > outer + slack) continue;
      const double far = std::sqrt((outer + slack - least) / xx_);
      const double near = inner - slack > least ? std::sqrt((inner - slack - least) / xx_) : 0;
      const int split = column_from(middle);
      const int begin = is_right ? column_from(middle + near) : column_from(middle - far);
      const int end =
          is_right ? column_from(middle + far) : lesser(column_from(middle - near), split);
      for (int x = begin; x < end; ++x) {
        const double dx = x - centre_.x;
        const double square = xx_ * dx * dx + 2 * xy_ * dx * dy + yy_ * dy * dy;
        if (greater(square, 0.0) < inner || square >= outer) continue;
        const double value = image_.row(static_cast<int>(y))[x];
        sums.merge({1, value, value * value});
      }
    }
    return sums;
  }

  PIXMILL_SHARED void operator()(int ring, const Sums& sums) const {
    const double count = greater(sums.count, 1.0);
    const double variance = (sums.squares * count - sums.values * sums.values) / (count * count);
    profile_[ring] = {static_cast<int>(sums.count), static_cast<float>(sums.values / count),
                      static_cast<float>(std::sqrt(greater(variance, 0.0)))};
  }

 private:
  // On a squared radius, so that rounding hides no pixel from the exact test.
  static constexpr double slack = 1.0 / 64;

  static double finite_value(const char* name, float value) {
    if (!std::isfinite(value)) fail(NPP_RANGE_ERROR, "%s has %g, which is not finite", name, value);
    return value;
  }

  // The first at or past `x`, or the row's end.
  PIXMILL_SHARED int column_from(double x) const {
    return clamped(truncate<int>(std::ceil(x)), 0, size_.width);
  }

  NppiSize size_;
  View<const float> image_;
  NppiPoint64f centre_;
  NppiProfileData* profile_;
  int rings_;
  double xx_ = 1, xy_ = 0, yy_ = 1;
};

}  // namespace pixmill

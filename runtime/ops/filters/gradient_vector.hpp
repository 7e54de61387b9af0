#pragma once

#include "core/aperture.hpp"
#include "core/elementary.hpp"
#include "core/status.hpp"

namespace pixmill {

// The 3x3 mask smooths with {edge, middle, edge} across the direction of its difference.
struct GradientMask {
  float edge, middle;
  float x_sign;  // 1 where x is right less left
  int largest_side;
};

inline constexpr GradientMask prewitt{1, 1, -1, 3};
inline constexpr GradientMask scharr{3, 10, 1, 3};
inline constexpr GradientMask sobel{1, 2, -1, 5};

template <class Src, class Dst>
class GradientVector {
 public:
  using Source = Src;
  struct Outcome {
    float x, y;

    PIXMILL_SHARED float square() const { return std::fma(x, x, y * y); }
  };
  static constexpr bool takes_pixels = true;
  static constexpr bool takes_frames = true;

  Aperture aperture;

  GradientVector(const Roi& roi, const Image<Dst>& x, const Image<Dst>& y,
                 const Image<Dst>& magnitude, const Image<float>& angle, Value<NppiMaskSize> size,
                 Value<NppiNorm> norm, Value<GradientMask> mask)
      : aperture(Aperture::centred(side_of(size, mask.value.largest_side))),
        x_(view_if_given(x, roi)),
        y_(view_if_given(y, roi)),
        magnitude_(view_if_given(magnitude, roi)),
        angle_(view_if_given(angle, roi)),
        mask_(mask.value),
        is_euclidean_(norm.value == nppiNormL2) {
    if (!is_euclidean_ && norm.value != nppiNormL1) {
      fail(NPP_BAD_ARGUMENT_ERROR, "%s = %d is neither nppiNormL1 nor nppiNormL2", norm.name,
           norm.value);
    }
  }

  // Of several channels, the first with the steepest gradient.
  template <int Count, class Pixels>
  PIXMILL_SHARED void compute(Outcome (&values)[Count], int channels, Pixels pixels) const {
    PIXMILL_ROLLED
    for (int c = 0; c < channels; ++c) {
      const auto keep_steepest = [&](auto gradient_of) {
        PIXMILL_UNROLLED
        for (int k = 0; k < Count; ++k) {
          const Outcome gradient = gradient_of([&](int x, int y) { return pixels(k, x, y, c); });
          if (c == 0 || gradient.square() > values[k].square()) values[k] = gradient;
        }
      };
      if (aperture.size.width == 3) {
        keep_steepest([this](auto at) { return this->of_three(at); });
      } else {
        keep_steepest([](auto at) { return of_five(at); });
      }
    }
  }

  PIXMILL_SHARED void store(int x, int y, int /*channel*/, const Outcome& value) const {
    const Outcome values[] = {value};
    store_column(x, y, values);
  }

  // One destination after another, so that the rows share its test and its address.
  template <int Rows>
  PIXMILL_SHARED void store_column(int x, int top, const Outcome (&values)[Rows]) const {
    const auto put = [&](auto destination, auto part_of) {
      if (destination.data == nullptr) return;
      const auto column = pinned(destination.at(x, top));
      PIXMILL_UNROLLED
      for (int r = 0; r < Rows; ++r) *column.row(r) = part_of(values[r]);
    };
    put(x_, [](const Outcome& value) { return truncate<Dst>(value.x); });
    put(y_, [](const Outcome& value) { return truncate<Dst>(value.y); });
    put(magnitude_, [this](const Outcome& value) { return magnitude(value); });
    put(angle_, [](const Outcome& value) { return angle(value); });
  }

  PIXMILL_SHARED Dst magnitude(const Outcome& value) const {
    return truncate<Dst>(is_euclidean_ ? std::sqrt(value.square())
                                       : std::fabs(value.x) + std::fabs(value.y));
  }
  PIXMILL_SHARED static float angle(const Outcome& value) {
    return elementary::atan2(value.y, value.x);
  }

  // Of one channel, from `at(x, y)`.
  template <int Side, class At>
  PIXMILL_SHARED Outcome gradient(At at) const {
    if constexpr (Side == 3) {
      return of_three(at);
    } else {
      return of_five(at);
    }
  }

  // Those that the caller does not want are null.
  template <class Visit>
  void each_destination(Visit visit) const {
    visit(x_), visit(y_), visit(magnitude_), visit(angle_);
  }

 private:
  template <class T>
  static View<T> view_if_given(const Image<T>& image, const Roi& roi) {
    return image.data != nullptr ? image.view(roi.size.width) : View<T>{};
  }

  template <class At>
  PIXMILL_SHARED Outcome of_three(At at) const {
    const auto smoothed = [this](float first, float middle, float last) {
      return std::fma(mask_.edge, first + last, mask_.middle * middle);
    };
    const auto across = [&](int y) { return at(2, y) - at(0, y); };
    const auto along = [&](int y) { return smoothed(at(0, y), at(1, y), at(2, y)); };
    return {std::fma(mask_.x_sign, smoothed(across(0), across(1), across(2)), 0.0F),
            along(2) - along(0)};
  }

  // Sobel's.
  template <class At>
  PIXMILL_SHARED static Outcome of_five(At at) {
    const auto smoothed = [](auto of) {
      return std::fma(6.0F, of(2), std::fma(4.0F, of(1) + of(3), of(0) + of(4)));
    };
    const auto fall = [](auto of) { return std::fma(2.0F, of(1) - of(3), of(0) - of(4)); };
    return {smoothed([&](int y) { return fall([&](int x) { return at(x, y); }); }),
            fall([&](int y) { return smoothed([&](int x) { return at(x, 4 - y); }); })};
  }

  View<Dst> x_, y_, magnitude_;
  View<float> angle_;
  GradientMask mask_;
  bool is_euclidean_;
};

}  // namespace pixmill

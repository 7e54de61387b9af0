// A response to the products of gradients, summed over a square. Harris is the op.
#pragma once

#include "ops/filters/gradient_field/field.hpp"

namespace pixmill {

// Both back ends sum them down each column from the top, and then the columns from the left.
struct Products {
  float xx, yy, xy;

  PIXMILL_SHARED static Products of(Slope s) { return {s.x * s.x, s.y * s.y, s.x * s.y}; }

  PIXMILL_SHARED Products operator+(Products other) const {
    return {xx + other.xx, yy + other.yy, xy + other.xy};
  }
};

template <class Op>
struct HarrisJob {
  static constexpr bool takes_frames = true;

  GradientField field;
  View<Npp32f> destination;
  int window;
  Op op;

  HarrisJob(const Roi& roi, const BorderedImage<Npp8u>& from, const Image<Npp32f>& to,
            Value<NppiDifferentialKernel> kernel, Value<NppiMaskSize> mask,
            Value<NppiMaskSize> square, Value<Npp32f> k, Value<Npp32f> scale,
            Pointer<Npp8u> /*scratch*/)
      : field(roi, from, kernel, mask),
        destination(to.view(roi.size.width)),
        window(GradientField::side_of(square)),
        op{k.value, scale.value} {}
};

}  // namespace pixmill

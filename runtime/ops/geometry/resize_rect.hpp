#pragma once

#include <cmath>

#include "core/operands.hpp"
#include "core/rounding.hpp"
#include "core/status.hpp"

namespace pixmill {

inline int scaled_coordinate(int coordinate, Value<double> factor, double shift) {
  const double scaled = std::round(coordinate * factor.value + shift);
  if (!(factor.value > 0)) {
    fail(NPP_RESIZE_FACTOR_ERROR, "%s = %g is not positive", factor.name, factor.value);
  }
  if (!(std::abs(scaled) <= highest<int>)) {
    fail(NPP_RESIZE_FACTOR_ERROR, "%s = %g with a shift of %g takes %d past 32 bits", factor.name,
         factor.value, shift, coordinate);
  }
  return static_cast<int>(scaled);
}

inline void resize_rect(Value<NppiRect> source, Pointer<NppiRect> out, Value<double> x_factor,
                        Value<double> y_factor, Value<double> x_shift, Value<double> y_shift,
                        Value<int> interpolation) {
  const auto [x, y, width, height] = source.value;
  if (width <= 0 || height <= 0) {
    fail(NPP_SIZE_ERROR, "%s of %d by %d has no pixels", source.name, width, height);
  }
  const int mode = interpolation.value;
  if (mode != NPPI_INTER_NN && mode != NPPI_INTER_LINEAR && mode != NPPI_INTER_LANCZOS &&
      (mode < NPPI_INTER_CUBIC || mode > NPPI_INTER_SUPER)) {
    fail(NPP_INTERPOLATION_ERROR, "%s = %d is no mode of resizing", interpolation.name, mode);
  }
  *out.data = {scaled_coordinate(x, x_factor, x_shift.value),
               scaled_coordinate(y, y_factor, y_shift.value), scaled_coordinate(width, x_factor, 0),
               scaled_coordinate(height, y_factor, 0)};
  if (out.data->width == 0 || out.data->height == 0) {
    fail(NPP_RESIZE_NO_OPERATION_ERROR, "factors %g and %g leave no pixel of %d by %d",
         x_factor.value, y_factor.value, width, height);
  }
}

}  // namespace pixmill

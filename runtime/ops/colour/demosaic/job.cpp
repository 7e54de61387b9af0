#include "ops/colour/demosaic/job.hpp"

namespace pixmill {

void check_mosaic(Value<NppiSize> size, Value<NppiRect> roi, Value<NppiBayerGridPosition> grid,
                  Value<NppiInterpolationMode> interpolation) {
  const auto [whole_width, whole_height] = size.value;
  const auto [x, y, width, height] = roi.value;
  if (whole_width <= 0 || whole_height <= 0) {
    fail(NPP_SIZE_ERROR, "%s = {%d, %d} is empty", size.name, whole_width, whole_height);
  }
  if (width <= 0 || height <= 0 || ((x | y | width | height) & 1) != 0) {
    fail(NPP_SIZE_ERROR, "%s = {%d, %d, %d, %d} is empty or has an odd number", roi.name, x, y,
         width, height);
  }
  if (x < 0 || y < 0 || width > whole_width - x || height > whole_height - y) {
    fail(NPP_OUT_OFF_RANGE_ERROR, "%s = {%d, %d, %d, %d} reaches outside %s = {%d, %d}", roi.name,
         x, y, width, height, size.name, whole_width, whole_height);
  }
  if (static_cast<unsigned>(grid.value) > NPPI_BAYER_GRBG) {
    fail(NPP_BAD_ARGUMENT_ERROR, "%s = %d is no NppiBayerGridPosition", grid.name, grid.value);
  }
  if (interpolation.value != NPPI_INTER_UNDEFINED) {
    fail(NPP_BAD_ARGUMENT_ERROR, "%s = %d is not NPPI_INTER_UNDEFINED", interpolation.name,
         interpolation.value);
  }
}

}  // namespace pixmill

#include "core/bordered.hpp"

#include "core/status.hpp"

namespace pixmill {

Border checked_border(Value<NppiSize> size, Value<NppiPoint> offset, Value<NppiBorderType> type) {
  const auto [width, height] = size.value;
  const auto [x, y] = offset.value;
  if (width <= 0 || height <= 0) {
    fail(NPP_SIZE_ERROR, "%s = {%d, %d} has no pixel", size.name, width, height);
  }
  if (x < 0 || x >= width || y < 0 || y >= height) {
    fail(NPP_OUT_OFF_RANGE_ERROR, "%s = {%d, %d} lies outside the image of %d by %d", offset.name,
         x, y, width, height);
  }
  if (static_cast<unsigned>(type.value) > NPP_BORDER_MIRROR_REFL) {
    fail(NPP_NOT_SUPPORTED_MODE_ERROR, "%s = %d is no border type", type.name, type.value);
  }
  if (type.value == NPP_BORDER_NONE) return {};
  return {type.value, {-x, width - x}, {-y, height - y}};
}

}  // namespace pixmill

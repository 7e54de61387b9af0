// Checks of the rectangles that geometric transforms take.
#pragma once

#include "core/operands.hpp"
#include "core/rounding.hpp"
#include "core/status.hpp"

namespace pixmill {

[[noreturn]] inline void refuse(NppStatus status, Value<NppiRect> rect, const char* fault) {
  const auto [x, y, width, height] = rect.value;
  fail(status, "%s = {%d, %d, %d, %d} %s", rect.name, x, y, width, height, fault);
}

PIXMILL_SHARED bool has_pixels(NppiRect rect) { return rect.width > 0 && rect.height > 0; }

// One past the last pixel of a span that lies before `limit`.
PIXMILL_SHARED int end_of(int origin, int length, int limit = highest<int>) {
  return static_cast<int>(clamped<Index>(Index{origin} + length, lowest<int>, limit));
}

PIXMILL_SHARED bool overlaps(NppiRect rect, NppiSize image) {
  return end_of(rect.x, rect.width, image.width) > greater(rect.x, 0) &&
         end_of(rect.y, rect.height, image.height) > greater(rect.y, 0);
}

PIXMILL_SHARED NppiRect part_inside(NppiRect rect, NppiSize image) {
  const int x = greater(rect.x, 0);
  const int y = greater(rect.y, 0);
  return {x, y, end_of(rect.x, rect.width, image.width) - x,
          end_of(rect.y, rect.height, image.height) - y};
}

// A crop may start before its image, but must hold a pixel of it.
inline NppiRect crop_of(Value<NppiRect> crop, Value<NppiSize> size) {
  require_size(size.name, size.value);
  if (!overlaps(crop.value, size.value))
    refuse(NPP_RESIZE_NO_OPERATION_ERROR, crop, "holds no pixel of the source");
  return part_inside(crop.value, size.value);
}

// The part of a source ROI that is in its image. Families differ in their status for a miss.
inline NppiRect clip_source_roi(Value<NppiRect> roi, Value<NppiSize> size, NppStatus miss) {
  const auto [x, y, width, height] = roi.value;
  require_size(size.name, size.value);
  if (!has_pixels(roi.value)) refuse(NPP_RECTANGLE_ERROR, roi, "has no pixels");
  if (x < 0 || y < 0) refuse(NPP_SIZE_ERROR, roi, "starts before the image");
  if (!overlaps(roi.value, size.value)) refuse(miss, roi, "misses the image");
  return {x, y, lesser(width, size.value.width - x), lesser(height, size.value.height - y)};
}

inline void require_destination_roi(Value<NppiRect> roi, bool may_start_before_image) {
  const auto [x, y, width, height] = roi.value;
  if (width < 0 || height < 0) refuse(NPP_SIZE_ERROR, roi, "has a negative side");
  if (Index{greater(x, 0)} + width > highest<int> || Index{greater(y, 0)} + height > highest<int>) {
    refuse(NPP_SIZE_ERROR, roi, "ends past 32 bits");
  }
  if (may_start_before_image ? x + width < 0 || y + height < 0 : x < 0 || y < 0) {
    refuse(NPP_SIZE_ERROR, roi, "lies before the image");
  }
}

}  // namespace pixmill

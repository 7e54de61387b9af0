#include "core/bordered.hpp"

#include <cstdlib>

#include "core/aperture.hpp"
#include "core/convention.hpp"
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

void require_room_for_windows(int roi_width, int channels) {
  if (roi_width > widest_windowed_row / channels) {
    fail(NPP_SIZE_ERROR, "the ROI's width = %d is past the limit of %d", roi_width,
         widest_windowed_row / channels);
  }
}

bool takes_anchor(int anchor, int side) {
  const bool is_near = std::abs(Index{anchor}) <= NPP_MAX_16S;
  return (anchor >= 0 && anchor < side) || (is_near && follows(convention::free_anchors));
}

void require_anchored(Value<NppiSize> mask, NppStatus bad_mask, Value<NppiPoint> anchor,
                      NppStatus bad_anchor) {
  const auto [width, height] = mask.value;
  const auto [x, y] = anchor.value;
  constexpr int line = Aperture::longest_line, side = Aperture::longest_side;
  if (lesser(width, height) <= 0 || greater(width, height) > line ||
      Index{width} * height > Index{side} * side) {
    fail(bad_mask, "%s = {%d, %d} must have sides from 1 to %d, and at most %d * %d pixels",
         mask.name, width, height, line, side, side);
  }
  if (!takes_anchor(x, width) || !takes_anchor(y, height)) {
    fail(bad_anchor, "%s = {%d, %d} lies outside the mask of %d by %d", anchor.name, x, y, width,
         height);
  }
}

}  // namespace pixmill

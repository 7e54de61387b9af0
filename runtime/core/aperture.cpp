#include "core/aperture.hpp"

#include "core/status.hpp"

namespace pixmill {

int side_of(Value<NppiMaskSize> mask, int largest) {
  constexpr NppiMaskSize squares[] = {
      NPP_MASK_SIZE_3_X_3,   NPP_MASK_SIZE_5_X_5,   NPP_MASK_SIZE_7_X_7,  NPP_MASK_SIZE_9_X_9,
      NPP_MASK_SIZE_11_X_11, NPP_MASK_SIZE_13_X_13, NPP_MASK_SIZE_15_X_15};
  for (int side = 3; side <= largest; side += 2) {
    if (squares[side / 2 - 1] == mask.value) return side;
  }
  fail(NPP_MASK_SIZE_ERROR, "%s = %d is no square up to NPP_MASK_SIZE_%d_X_%d", mask.name,
       mask.value, largest, largest);
}

Aperture Aperture::anchored(Value<NppiSize> size, NppStatus bad_size, Value<NppiPoint> anchor,
                            NppStatus bad_anchor) {
  require_anchored(size, bad_size, anchor, bad_anchor);
  return {size.value, {-anchor.value.x, -anchor.value.y}};
}

Aperture Aperture::anchored(Value<int> size, NppStatus bad_size, Value<int> anchor,
                            NppStatus bad_anchor, Along along) {
  if (size.value <= 0 || size.value > longest_line)
    fail(bad_size, "%s = %d is not from 1 to %d", size.name, size.value, longest_line);
  if (!takes_anchor(anchor.value, size.value)) {
    fail(bad_anchor, "%s = %d lies outside the mask of %d", anchor.name, anchor.value, size.value);
  }
  if (along == Along::row) return {{size.value, 1}, {-anchor.value, 0}};
  return {{1, size.value}, {0, -anchor.value}};
}

Aperture Aperture::centred(Value<int> taps) {
  if (taps.value % 2 != 1 || taps.value > longest_side) {
    fail(NPP_MASK_SIZE_ERROR, "%s = %d is no odd number from 1 to %d", taps.name, taps.value,
         longest_side);
  }
  return centred(taps.value);
}

}  // namespace pixmill

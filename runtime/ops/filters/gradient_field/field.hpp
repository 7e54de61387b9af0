// The gradients of a source of bytes, on and around an ROI, as Canny and Harris see them.
#pragma once

#include "core/bordered.hpp"
#include "core/status.hpp"

namespace pixmill {

// Positive where the image brightens to the right, and downward.
struct Slope {
  float x, y;
};

struct GradientField {
  Bordered<Npp8u> source;
  NppiSize size;
  int side;
  int outer_weight, middle_weight;  // of three taps' smoothing
  // A position past these has the gradient of the nearest one inside.
  Span columns{NPP_MIN_32S, NPP_MAX_32S};
  Span rows{NPP_MIN_32S, NPP_MAX_32S};

  GradientField(const Roi& roi, const BorderedImage<Npp8u>& from,
                Value<NppiDifferentialKernel> kernel, Value<NppiMaskSize> mask)
      : source(from.bordered(roi.size.width)),
        size(roi.size),
        side(side_of(mask)),
        outer_weight(kernel.value == NPP_FILTER_SCHARR ? 3 : 1),
        middle_weight(kernel.value == NPP_FILTER_SCHARR ? 10 : 2) {
    if (static_cast<unsigned>(kernel.value) > NPP_FILTER_SCHARR) {
      fail(NPP_BAD_ARGUMENT_ERROR, "%s = %d is neither Sobel nor Scharr", kernel.name,
           kernel.value);
    }
    if (kernel.value == NPP_FILTER_SCHARR && side != 3) {
      fail(NPP_MASK_SIZE_ERROR, "%s = %d is not 3 by 3, Scharr's only size", mask.name, mask.value);
    }
    if (source.border.type == NPP_BORDER_REPLICATE) {
      columns = {source.border.columns.begin, greater(source.border.columns.end, size.width)};
      rows = {source.border.rows.begin, greater(source.border.rows.end, size.height)};
    }
  }

  static int side_of(Value<NppiMaskSize> mask) {
    if (mask.value != NPP_MASK_SIZE_3_X_3 && mask.value != NPP_MASK_SIZE_5_X_5) {
      fail(NPP_MASK_SIZE_ERROR, "%s = %d is neither 3 by 3 nor 5 by 5", mask.name, mask.value);
    }
    return mask.value == NPP_MASK_SIZE_3_X_3 ? 3 : 5;
  }

  // A gradient differentiates along its own axis, and smooths along the other.
  template <int Side>
  PIXMILL_SHARED int smoothing(int tap) const {
    if (Side == 3) return tap == 1 ? middle_weight : outer_weight;
    return tap == 2 ? 6 : tap % 2 == 1 ? 4 : 1;
  }

  template <int Side>
  PIXMILL_SHARED static constexpr int differencing(int tap) {
    return Side == 3 ? tap - 1 : tap == 2 ? 0 : (tap < 2 ? -1 : 1) * (1 + tap % 2);
  }

  // Of a colour image's channels, the first with the steepest gradient counts.
  PIXMILL_SHARED static Slope steeper(Slope first, Slope second) {
    const auto square = [](Slope s) { return __builtin_fmaf(s.x, s.x, s.y * s.y); };
    return square(second) > square(first) ? second : first;
  }
};

}  // namespace pixmill

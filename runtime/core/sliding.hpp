// A window that slides over a source, as the rank filters see it.
#pragma once

#include "core/aperture.hpp"
#include "core/status.hpp"

namespace pixmill {

template <class T>
struct Sliding {
  static constexpr bool takes_frames = true;

  Bordered<T> source;
  View<T> destination;
  NppiSize size;
  Layout layout;
  Aperture aperture;

  Sliding(const Roi& roi, const BorderedImage<T>& from, const Image<T>& to, Value<NppiSize> mask,
          Value<NppiPoint> mask_anchor)
      : source(from.bordered(roi.size.width)),
        destination(to.view(roi.size.width)),
        size(roi.size),
        layout(to.layout) {
    const NppiSize window = mask.value;
    if ((Index{size.width} + window.width) * layout.channels > NPP_MAX_32S ||
        Index{size.height} + window.height > NPP_MAX_32S) {
      fail(NPP_SIZE_ERROR, "%s = {%d, %d} gives a footprint with a side past 2^31 - 1", mask.name,
           window.width, window.height);
    }
    aperture = Aperture::anchored(mask, NPP_SIZE_ERROR, mask_anchor, NPP_ANCHOR_ERROR);
  }

  PIXMILL_SHARED View<const T> written() const { return destination.template as<const T>(); }
  PIXMILL_SHARED int row_elements() const { return size.width * layout.channels; }
  PIXMILL_SHARED int footprint_width() const { return size.width + aperture.size.width - 1; }
};

}  // namespace pixmill

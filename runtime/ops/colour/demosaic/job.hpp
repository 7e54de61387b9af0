// A colour pixel from the 5 x 5 neighbourhood of each pixel of a mosaic.
//
// The op has `at_green(window)` and `at_colour(window, odd_row)`, where `window(dx, dy)` is a
// neighbour. Each gives the colour that the pixel's row holds, green, and the remaining colour.
#pragma once

#include <cstdlib>

#include "core/status.hpp"
#include "skeletons/pixels/job.hpp"

namespace pixmill {

template <class T>
struct Mosaic {
  View<const T> image;
  NppiSize size;
  NppiPoint origin;  // of the ROI
  bool starts_green;
  bool starts_with_red_row;

  // Mirrored about the edge pixels, which keeps the pattern. Past one reflection, it stays inside.
  template <class I>
  PIXMILL_SHARED static I mirrored(I i, I last) {
    return lesser(std::abs(last - std::abs(last - std::abs(i))), last);
  }

  PIXMILL_SHARED const T* row(int y) const {
    return image.row(mirrored(origin.y + y, size.height - 1));
  }
  PIXMILL_SHARED Index column(Index x) const {
    return mirrored<Index>(origin.x + x, size.width - 1);
  }

  template <class Op, class Window>
  PIXMILL_SHARED Pixel<T, 3> rgb(const Op& op, bool green, bool odd_row, Window window) const {
    const Pixel<T, 3> found = green ? op.at_green(window) : op.at_colour(window, odd_row);
    const bool red_row = starts_with_red_row != odd_row;
    return {red_row ? found[0] : found[2], found[1], red_row ? found[2] : found[0]};
  }
};

// Fails unless the arguments describe whole 2 x 2 cells inside the image.
void check_mosaic(Value<NppiSize> size, Value<NppiRect> roi, Value<NppiBayerGridPosition> grid,
                  Value<NppiInterpolationMode> interpolation);

template <class Op, class Destination>
struct DemosaicJob {
  using To = Destination;
  using T = typename To::Element;

  Mosaic<T> mosaic;
  View<T> destination;
  NppiSize size;
  T alpha;
  Op op;

  DemosaicJob(const Image<const T>& from, const Image<T>& to, Value<NppiSize> whole,
              Value<NppiRect> roi, Value<NppiBayerGridPosition> grid,
              Value<NppiInterpolationMode> interpolation, Value<T> fill = {"", 0})
      : size{roi.value.width, roi.value.height}, alpha(fill.value) {
    check_mosaic(whole, roi, grid, interpolation);
    mosaic = {from.view(whole.value.width, whole.value.height),
              whole.value,
              {roi.value.x, roi.value.y},
              grid.value == NPPI_BAYER_GBRG || grid.value == NPPI_BAYER_GRBG,
              grid.value == NPPI_BAYER_RGGB || grid.value == NPPI_BAYER_GRBG};
    destination = to.view(size.width, size.height);
  }

  bool takes_frames() const { return size.height <= most_rows_in_frame; }
};

}  // namespace pixmill

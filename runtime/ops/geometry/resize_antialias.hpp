// The picture of ResizeAntialias, and its rounding.
#pragma once

#include "core/half.hpp"
#include "ops/geometry/rectangles.hpp"
#include "skeletons/wide/job.hpp"

namespace pixmill {

template <class T, int Channels>
struct AntialiasedPicture {
  View<const T> source;
  View<T> destination;
  WideFilter filter;
  WideAxis columns, rows;

  PIXMILL_SHARED WideTaps across(int x) const { return columns.taps(filter, x); }
  PIXMILL_SHARED WideTaps down(int y) const { return rows.taps(filter, y); }

  PIXMILL_SHARED Pixel<float, Channels> fetch(int x, int y) const {
    const T* elements = source.row(y) + Index{x} * Channels;
    Pixel<float, Channels> pixel;
    for (int c = 0; c < Channels; ++c) pixel[c] = widen<float>(elements[c]);
    return pixel;
  }

  PIXMILL_SHARED void store(int x, int y, Pixel<float, Channels> pixel) const {
    T* elements = destination.row(y) + Index{x} * Channels;
    for (int c = 0; c < Channels; ++c) elements[c] = rounded(pixel[c]);
  }

  PIXMILL_SHARED static T rounded(float value) {
    return truncate<T>(std::integral<T> ? value + 0.5F : value);
  }

  // Pillow stores integers between its passes, which cuts off the first one's overshoot. It may
  // round a tie either way, and left as it is, a tie is within a half of both.
  PIXMILL_SHARED static float between_passes(float value) {
    if constexpr (std::integral<T>) {
      value = clamped<float>(value, 0, highest<T>);
      const float whole = widen<float>(rounded(value));
      return std::fabs(std::fabs(value - whole) - 0.5F) < 1e-3F ? value : whole;
    } else {
      return value;
    }
  }
};

template <class T, int Channels>
class ResizeAntialias {
 public:
  using Picture = AntialiasedPicture<T, Channels>;
  static constexpr bool takes_frames = true;
  static constexpr int channels = Channels;
  static constexpr bool keeps_flat = !std::integral<T>;  // Rounding does so for integers.

  NppiSize size;
  WideFilter filter;

  ResizeAntialias(const Roi& roi, const Image<const T>& from, const Image<T>& to,
                  Value<NppiSize> whole, Value<NppiRect> crop, Value<int> mode)
      : size(roi.size) {
    picture_.destination = to.view(size.width);
    picture_.filter = filter = filter_of(mode);
    const NppiRect part = crop_of(crop, whole);
    picture_.source =
        from.view(whole.value.width, whole.value.height).at(Index{part.x} * Channels, part.y);
    picture_.columns = {0, static_cast<double>(part.width) / size.width, part.width};
    picture_.rows = {0, static_cast<double>(part.height) / size.height, part.height};
  }

  static constexpr int count() { return 1; }
  double row_scale() const { return picture_.rows.scale; }

  template <class Use>
  PIXMILL_SHARED void with_picture(int /*index*/, const Use& use) const {
    Picture picture = picture_;
    picture.source = pinned(picture.source.at(0, 0));
    use(picture);
  }

 private:
  static WideFilter filter_of(Value<int> mode) {
    if (mode.value == NPPI_INTER_LINEAR) return WideFilter::triangle;
    if (mode.value == NPPI_INTER_CUBIC) return WideFilter::catmull_rom;
    if (mode.value == NPPI_INTER_LANCZOS) return WideFilter::lanczos;
    fail(NPP_INTERPOLATION_ERROR, "%s = %d is not linear, cubic or Lanczos", mode.name, mode.value);
  }

  Picture picture_{};
};

}  // namespace pixmill

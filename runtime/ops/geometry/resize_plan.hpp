// From the arguments of a resize to where it samples, and which pixels it writes.
#pragma once

#include "core/convention.hpp"
#include "ops/geometry/rectangles.hpp"
#include "skeletons/resize/job.hpp"

namespace pixmill {

// An ROI and its image along one axis.
struct RoiSide {
  int origin;
  int length;
  int image;

  PIXMILL_SHARED int end() const { return end_of(origin, length, image); }
  PIXMILL_SHARED int visible() const { return end() - greater(origin, 0); }

  // Filters reach past the ROI to the image's edge, but super-sampling does not.
  PIXMILL_SHARED int last_read(NppiInterpolationMode mode) const {
    return (mode == NPPI_INTER_SUPER ? end() : image) - 1;
  }
};

PIXMILL_SHARED RoiSide columns_of(NppiRect roi, NppiSize size) {
  return {roi.x, roi.width, size.width};
}
PIXMILL_SHARED RoiSide rows_of(NppiRect roi, NppiSize size) {
  return {roi.y, roi.height, size.height};
}

// An axis, and where its position 0 and its first written pixel lie in the two images.
struct PlacedAxis {
  ResizeAxis axis;
  int source_origin;
  int destination_origin;

  // Leaves out the pixels whose position is not in [low, high).
  PIXMILL_SHARED void keep_between(float low, float high) {
    const int skipped = count_before(low);
    axis.count = greater(count_before(high) - skipped, 0);
    axis.start += skipped;
    destination_origin += skipped;
  }

 private:
  PIXMILL_SHARED int count_before(float position) const {
    if (axis.count <= 0 || !(axis.position(0) < position)) return 0;
    int low = axis.position(axis.count - 1) < position ? axis.count : 1;
    for (int high = axis.count; low < high;) {
      const int middle = low + (high - low) / 2;
      if (axis.position(middle) < position) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
};

// Whole steps give a linear filter's second tap no weight, and no integer is NaN.
template <class T>
NppiInterpolationMode cheapest_mode(NppiInterpolationMode mode, const ResizeAxis& x,
                                    const ResizeAxis& y) {
  const auto steps_whole = [](const ResizeAxis& axis) {
    return std::floor(axis.scale) == axis.scale && std::floor(axis.offset) == axis.offset;
  };
  const bool picks = std::integral<T> && steps_whole(x) && steps_whole(y);
  return picks && mode == NPPI_INTER_LINEAR ? NPPI_INTER_NN : mode;
}

// NPP lines up the ROIs' first pixels, not their edges, and then may sample this much earlier.
inline constexpr float resize_lead = 0.25F;

// Stretches one span over another. Nothing before `source_origin` is read.
PIXMILL_SHARED PlacedAxis stretch(RoiSide from, RoiSide to, int source_origin, float lead,
                                  NppiInterpolationMode mode) {
  const int first = greater(to.origin, 0);
  PlacedAxis placed{{.scale = static_cast<float>(from.length) / static_cast<float>(to.length),
                     .offset = static_cast<float>(from.origin - source_origin) - lead,
                     .start = first - to.origin,
                     .count = to.visible(),
                     .last = from.last_read(mode) - source_origin},
                    source_origin,
                    first};
  // Only a clipped span has pixels to leave out, though past 2^24 rounding would find some.
  const bool is_whole =
      mode != NPPI_INTER_SUPER && from.length > 0 && from.end() == Index{from.origin} + from.length;
  placed.keep_between(lowest<float>,
                      is_whole ? INFINITY : static_cast<float>(from.end() - source_origin));
  return placed;
}

// The lead that lines up the centres of the pixels, for these lengths.
PIXMILL_SHARED float centring_lead(int from, int to) {
  return (1 - static_cast<float>(from) / static_cast<float>(to)) / 2;
}

inline PlacedAxis resize_axis(RoiSide from, RoiSide to, NppiInterpolationMode mode) {
  const float lead = follows(convention::centred_resize)
                         ? centring_lead(from.visible(), to.visible())
                     : to.visible() > from.visible() ? resize_lead
                                                     : 0;
  return stretch(from, to, greater(from.origin, 0), mode == NPPI_INTER_SUPER ? 0 : lead, mode);
}

PIXMILL_SHARED PlacedAxis batch_axis(RoiSide from, RoiSide to, NppiInterpolationMode mode,
                                     bool is_centred = false) {
  const float lead = is_centred ? centring_lead(from.length, to.length) : resize_lead;
  return stretch(from, to, 0, mode == NPPI_INTER_SUPER ? 0 : lead, mode);
}

// ResizeSqrPixel lines up pixel centres, whatever the ROIs; super-sampling wants a pixel's edge.
inline PlacedAxis square_pixel_axis(RoiSide from, RoiSide to, Value<double> factor,
                                    Value<double> shift, NppiInterpolationMode mode) {
  const bool averages = mode == NPPI_INTER_SUPER;
  if (!(factor.value > 0) || (averages && factor.value >= 1)) {
    fail(NPP_RESIZE_FACTOR_ERROR, "%s = %g is not %s", factor.name, factor.value,
         averages ? "between 0 and 1, as super-sampling needs" : "positive");
  }
  const auto scale = static_cast<float>(1 / factor.value);
  const double centring = averages ? 0 : (1.0 - scale) / 2;
  PlacedAxis placed{{.scale = scale,
                     .offset = -static_cast<float>(shift.value * scale + centring),
                     .start = to.origin,
                     .count = to.length,
                     .last = from.last_read(mode)},
                    0,
                    to.origin};
  const float margin = 0.5F + (to.length > from.length ? resize_lead : 0);
  placed.keep_between(static_cast<float>(from.origin) - margin, static_cast<float>(from.end()));
  return placed;
}

// ResizeCrop: the same bits as ResizeSqrPixel's axis over an image that is just the crop.
PIXMILL_SHARED PlacedAxis crop_axis(RoiSide crop, int length, NppiInterpolationMode mode) {
  const float scale = static_cast<float>(crop.visible()) / static_cast<float>(length);
  return {{.scale = scale,
           .offset = mode == NPPI_INTER_SUPER ? 0 : (scale - 1) / 2,
           .start = 0,
           .count = length,
           .last = crop.visible() - 1},
          greater(crop.origin, 0),
          0};
}

inline void require_resizable(Value<NppiRect> from, Value<NppiSize> source, Value<NppiRect> to,
                              Value<NppiSize> destination, NppiInterpolationMode mode) {
  constexpr NppStatus idle = NPP_RESIZE_NO_OPERATION_ERROR;
  if (!overlaps(from.value, source.value)) refuse(idle, from, "holds no pixel of the source");
  if (!overlaps(to.value, destination.value)) refuse(idle, to, "holds no pixel of the destination");
  if (mode == NPPI_INTER_SUPER &&
      (to.value.width >= from.value.width || to.value.height >= from.value.height)) {
    refuse(NPP_RESIZE_FACTOR_ERROR, to, "is not smaller both ways, as super-sampling needs");
  }
}

struct ScalePlan {
  NppiInterpolationMode mode;
  PlacedAxis x{};
  PlacedAxis y{};
  int source_width = 0;  // this and the next are the pixels that a step must hold
  int destination_width = 0;

  // Resize
  ScalePlan(Value<NppiSize> source, Value<NppiRect> from, Value<NppiSize> destination,
            Value<NppiRect> to, Value<int> interpolation)
      : mode(checked(interpolation)), source_width(source.value.width) {
    require_resizable(from, source, to, destination, mode);
    const RoiSide columns = columns_of(to.value, destination.value);
    x = resize_axis(columns_of(from.value, source.value), columns, mode);
    y = resize_axis(rows_of(from.value, source.value), rows_of(to.value, destination.value), mode);
    destination_width = columns.end();
  }

  // ResizeSqrPixel
  ScalePlan(Value<NppiSize> source, Value<NppiRect> roi, Value<NppiRect> to, Value<double> x_factor,
            Value<double> y_factor, Value<double> x_shift, Value<double> y_shift,
            Value<int> interpolation)
      : mode(checked(interpolation)), source_width(source.value.width) {
    const NppiSize size = source.value;
    const NppiRect from = clip_source_roi(roi, source, NPP_WRONG_INTERSECTION_ROI_WARNING);
    require_destination_roi(to, false);
    x = square_pixel_axis(columns_of(from, size), columns_of(to.value, {}), x_factor, x_shift,
                          mode);
    y = square_pixel_axis(rows_of(from, size), rows_of(to.value, {}), y_factor, y_shift, mode);
    destination_width = to.value.x + to.value.width;
  }

  // ResizeCrop
  ScalePlan(const Roi& roi, Value<NppiSize> source, Value<NppiRect> crop, Value<int> interpolation)
      : mode(checked(interpolation)) {
    require_size(source.name, source.value);
    if (!overlaps(crop.value, source.value))
      refuse(NPP_RESIZE_NO_OPERATION_ERROR, crop, "holds no pixel of the source");
    *this = ScalePlan(roi.size, source.value, crop.value, mode);
  }

  // The same, once checked.
  PIXMILL_SHARED ScalePlan(NppiSize size, NppiSize source, NppiRect crop,
                           NppiInterpolationMode mode)
      : mode(mode),
        x(crop_axis(columns_of(crop, source), size.width, mode)),
        y(crop_axis(rows_of(crop, source), size.height, mode)),
        source_width(source.width),
        destination_width(size.width) {}

  static NppiInterpolationMode checked(Value<int> interpolation) {
    return require_mode(interpolation, {NPPI_INTER_NN, NPPI_INTER_LINEAR, NPPI_INTER_CUBIC,
                                        NPPI_INTER_SUPER, NPPI_INTER_LANCZOS});
  }
};

}  // namespace pixmill

// Where Resize, ResizeSqrPixel and ResizeBatch sample, and which pixels they write.
#pragma once

#include "core/plane_set.hpp"
#include "jobs/resize.hpp"
#include "ops/batch.hpp"
#include "ops/rectangles.hpp"

namespace pixmill {

// An ROI and its image along one axis.
struct Span {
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

PIXMILL_SHARED Span columns_of(NppiRect roi, NppiSize size) {
  return {roi.x, roi.width, size.width};
}
PIXMILL_SHARED Span rows_of(NppiRect roi, NppiSize size) {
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

// NPP lines up the ROIs' first pixels, not their edges, and then may sample this much earlier.
inline constexpr float resize_lead = 0.25F;

// Stretches one span over another. Nothing before `source_origin` is read.
PIXMILL_SHARED PlacedAxis stretch(Span from, Span to, int source_origin, float lead,
                                  NppiInterpolationMode mode) {
  const int first = greater(to.origin, 0);
  PlacedAxis placed{{.scale = static_cast<float>(from.length) / static_cast<float>(to.length),
                     .offset = static_cast<float>(from.origin - source_origin) - lead,
                     .start = first - to.origin,
                     .count = to.visible(),
                     .last = from.last_read(mode) - source_origin},
                    source_origin,
                    first};
  placed.keep_between(lowest<float>, static_cast<float>(from.end() - source_origin));
  return placed;
}

inline PlacedAxis resize_axis(Span from, Span to, NppiInterpolationMode mode) {
  const bool leads = to.visible() > from.visible() && mode != NPPI_INTER_SUPER;
  return stretch(from, to, greater(from.origin, 0), leads ? resize_lead : 0, mode);
}

PIXMILL_SHARED PlacedAxis batch_axis(Span from, Span to, NppiInterpolationMode mode) {
  return stretch(from, to, 0, mode == NPPI_INTER_SUPER ? 0 : resize_lead, mode);
}

// ResizeSqrPixel lines up pixel centres, whatever the ROIs; super-sampling wants a pixel's edge.
inline PlacedAxis square_pixel_axis(Span from, Span to, Value<double> factor, Value<double> shift,
                                    NppiInterpolationMode mode) {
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

template <int Channels, class T>
PIXMILL_SHARED ResizeFrame<T> frame_of(View<const T> source, View<T> destination,
                                       const PlacedAxis& x, const PlacedAxis& y) {
  return {source.at(Index{x.source_origin} * Channels, y.source_origin),
          destination.at(Index{x.destination_origin} * Channels, y.destination_origin), x.axis,
          y.axis};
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

// One image, packed or planar.
template <class T, int Channels>
class Scale {
 public:
  using Element = T;
  static constexpr int channels = Channels;
  static constexpr bool offers_lanczos = true;

  NppiInterpolationMode mode;
  bool keeps_alpha = false;

  // Resize
  template <class Source, class Destination>
  Scale(const Source& source, const Destination& destination, Value<NppiSize> source_size,
        Value<NppiRect> from, Value<NppiSize> destination_size, Value<NppiRect> to,
        Value<int> interpolation)
      : mode(checked(interpolation)) {
    require_resizable(from, source_size, to, destination_size, mode);
    const Span columns = columns_of(to.value, destination_size.value);
    place({source, source_size.value.width}, {destination, columns.end()},
          resize_axis(columns_of(from.value, source_size.value), columns, mode),
          resize_axis(rows_of(from.value, source_size.value),
                      rows_of(to.value, destination_size.value), mode));
  }

  // ResizeSqrPixel
  template <class Source, class Destination>
  Scale(const Source& source, const Destination& destination, Value<NppiSize> source_size,
        Value<NppiRect> roi, Value<NppiRect> to, Value<double> x_factor, Value<double> y_factor,
        Value<double> x_shift, Value<double> y_shift, Value<int> interpolation)
      : mode(checked(interpolation)) {
    const NppiSize size = source_size.value;
    const NppiRect from = clip_source_roi(roi, source_size, NPP_WRONG_INTERSECTION_ROI_WARNING);
    require_destination_roi(to, false);
    place({source, size.width}, {destination, to.value.x + to.value.width},
          square_pixel_axis(columns_of(from, size), columns_of(to.value, {}), x_factor, x_shift,
                            mode),
          square_pixel_axis(rows_of(from, size), rows_of(to.value, {}), y_factor, y_shift, mode));
  }

  int count() const { return count_; }
  NppiSize largest() const { return {frames_[0].x.count, frames_[0].y.count}; }
  float row_scale() const { return frames_[0].y.scale; }

  // Only the pointers differ between planes, so that the rest stays in the GPU's constant memory.
  PIXMILL_SHARED ResizeFrame<T> frame(int plane) const {
    ResizeFrame<T> frame = frames_[0];
    if constexpr (Channels == 1) {
      frame.source.data = frames_[plane].source.data;
      frame.destination.data = frames_[plane].destination.data;
    }
    return frame;
  }

 private:
  static NppiInterpolationMode checked(Value<int> interpolation) {
    return require_mode(interpolation, {NPPI_INTER_NN, NPPI_INTER_LINEAR, NPPI_INTER_CUBIC,
                                        NPPI_INTER_SUPER, NPPI_INTER_LANCZOS});
  }

  void place(const PlaneSet<const T>& source, const PlaneSet<T>& destination, const PlacedAxis& x,
             const PlacedAxis& y) {
    keeps_alpha = destination.keeps_alpha;
    count_ = source.count;
    for (int p = 0; p < count_; ++p)
      frames_[p] = frame_of<Channels>(source[p], destination[p], x, y);
  }

  ResizeFrame<T> frames_[4]{};
  int count_ = 0;
};

// A list of images, with one pair of ROIs for all or, in the Advanced form, a pair for each.
template <class T, int Channels>
class ScaleBatch {
 public:
  using Element = T;
  static constexpr int channels = Channels;
  static constexpr bool offers_lanczos = false;

  NppiInterpolationMode mode;
  bool keeps_alpha;

  ScaleBatch(Value<NppiSize> source_size, Value<NppiRect> from, Value<NppiSize> destination_size,
             Value<NppiRect> to, Value<int> interpolation, List<NppiResizeBatchCXR> list,
             Value<unsigned> size)
      : mode(checked(interpolation)),
        keeps_alpha(list.layout.keeps_alpha()),
        count_(batch_size(size)),
        list_(list.data) {
    require_resizable(from, source_size, to, destination_size, mode);
    clip_source_roi(from, source_size, NPP_RESIZE_NO_OPERATION_ERROR);
    require_destination_roi(to, false);
    x_ = batch_axis(columns_of(from.value, source_size.value),
                    columns_of(to.value, destination_size.value), mode);
    y_ = batch_axis(rows_of(from.value, source_size.value),
                    rows_of(to.value, destination_size.value), mode);
  }

  ScaleBatch(Value<int> width, Value<int> height, List<NppiImageDescriptor> sources,
             List<NppiImageDescriptor> destinations, List<NppiResizeBatchROI_Advanced> rois,
             Value<unsigned> size, Value<int> interpolation)
      : mode(checked(interpolation)),
        keeps_alpha(destinations.layout.keeps_alpha()),
        count_(batch_size(size)),
        sources_(sources.data),
        destinations_(destinations.data),
        rois_(rois.data) {
    require_size("{nMaxWidth, nMaxHeight}", {width.value, height.value});
    x_.axis.count = width.value;
    y_.axis = {.scale = 1, .offset = 0, .start = 0, .count = height.value, .last = 0};
  }

  int count() const { return count_; }
  NppiSize largest() const { return {x_.axis.count, y_.axis.count}; }
  float row_scale() const { return y_.axis.scale; }

  PIXMILL_SHARED ResizeFrame<T> frame(int i) const {
    if (list_ != nullptr) {
      return frame_of<Channels>(source_of<T>(list_[i]), destination_of<T>(list_[i]), x_, y_);
    }
    const NppiImageDescriptor source = sources_[i];
    const NppiImageDescriptor destination = destinations_[i];
    const auto [from, to] = rois_[i];
    if (!overlaps(from, source.oSize) || !overlaps(to, destination.oSize)) return {};
    PlacedAxis x =
        batch_axis(columns_of(from, source.oSize), columns_of(to, destination.oSize), mode);
    PlacedAxis y = batch_axis(rows_of(from, source.oSize), rows_of(to, destination.oSize), mode);
    x.axis.count = lesser(x.axis.count, x_.axis.count);
    y.axis.count = lesser(y.axis.count, y_.axis.count);
    return frame_of<Channels, T>({static_cast<const T*>(source.pData), source.nStep},
                                 {static_cast<T*>(destination.pData), destination.nStep}, x, y);
  }

 private:
  static NppiInterpolationMode checked(Value<int> interpolation) {
    return require_mode(interpolation,
                        {NPPI_INTER_NN, NPPI_INTER_LINEAR, NPPI_INTER_CUBIC, NPPI_INTER_SUPER});
  }

  int count_;
  PlacedAxis x_{};
  PlacedAxis y_{};
  const NppiResizeBatchCXR* list_ = nullptr;
  const NppiImageDescriptor* sources_ = nullptr;
  const NppiImageDescriptor* destinations_ = nullptr;
  const NppiResizeBatchROI_Advanced* rois_ = nullptr;
};

}  // namespace pixmill

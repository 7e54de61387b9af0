// The images of Resize, ResizeSqrPixel, ResizeCrop and ResizeBatch.
#pragma once

#include "core/batch.hpp"
#include "core/plane_set.hpp"
#include "ops/geometry/resize_plan.hpp"

namespace pixmill {

template <int Channels, class T>
PIXMILL_SHARED ResizeFrame<T> frame_of(View<const T> source, View<T> destination,
                                       const PlacedAxis& x, const PlacedAxis& y) {
  return {source.at(Index{x.source_origin} * Channels, y.source_origin),
          destination.at(Index{x.destination_origin} * Channels, y.destination_origin), x.axis,
          y.axis};
}

// One image, packed or planar.
template <class T, int Channels>
class Scale {
 public:
  static constexpr bool takes_frames = true;

  using Element = T;
  static constexpr int channels = Channels;
  static constexpr bool offers_lanczos = true;

  NppiInterpolationMode mode{};
  bool keeps_alpha = false;

  template <class Source, class Destination, class... Rest>
  Scale(const Source& source, const Destination& destination, const Rest&... rest) {
    place(source, destination, ScalePlan(rest...));
  }

  template <class Source, class Destination, class... Rest>
  Scale(const Roi& roi, const Source& source, const Destination& destination, const Rest&... rest) {
    place(source, destination, ScalePlan(roi, rest...));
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
  template <class Source, class Destination>
  void place(const Source& source, const Destination& destination, const ScalePlan& plan) {
    const PlaneSet<const T> from(source, plan.source_width,
                                 plan.y.source_origin + plan.y.axis.last + 1);
    const PlaneSet<T> to(destination, plan.destination_width,
                         plan.y.destination_origin + plan.y.axis.count);
    mode = plan.mode;
    keeps_alpha = to.keeps_alpha;
    count_ = from.count;
    for (int p = 0; p < count_; ++p)
      frames_[p] = frame_of<Channels>(from[p], to[p], plan.x, plan.y);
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
        sources_(ImageList::sources(list.data)),
        destinations_(ImageList::destinations(list.data)) {
    require_resizable(from, source_size, to, destination_size, mode);
    clip_source_roi(from, source_size, NPP_RESIZE_NO_OPERATION_ERROR);
    require_destination_roi(to, false);
    x_ = batch_axis(columns_of(from.value, source_size.value),
                    columns_of(to.value, destination_size.value), mode, is_centred_);
    y_ = batch_axis(rows_of(from.value, source_size.value),
                    rows_of(to.value, destination_size.value), mode, is_centred_);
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
    const auto source = sources_.view<const T>(i);
    const auto destination = destinations_.view<T>(i);
    if (rois_ == nullptr) return frame_of<Channels>(source, destination, x_, y_);
    const NppiSize source_size = sources_.size(i);
    const NppiSize destination_size = destinations_.size(i);
    const auto [from, to] = rois_[i];
    if (!overlaps(from, source_size) || !overlaps(to, destination_size)) return {};
    PlacedAxis x = batch_axis(columns_of(from, source_size), columns_of(to, destination_size), mode,
                              is_centred_);
    PlacedAxis y =
        batch_axis(rows_of(from, source_size), rows_of(to, destination_size), mode, is_centred_);
    x.axis.count = lesser(x.axis.count, x_.axis.count);
    y.axis.count = lesser(y.axis.count, y_.axis.count);
    return frame_of<Channels>(source, destination, x, y);
  }

 private:
  static NppiInterpolationMode checked(Value<int> interpolation) {
    return require_mode(interpolation,
                        {NPPI_INTER_NN, NPPI_INTER_LINEAR, NPPI_INTER_CUBIC, NPPI_INTER_SUPER});
  }

  int count_;
  bool is_centred_ = follows(convention::centred_resize);
  PlacedAxis x_{};
  PlacedAxis y_{};
  ImageList sources_;
  ImageList destinations_;
  const NppiResizeBatchROI_Advanced* rois_ = nullptr;
};

}  // namespace pixmill

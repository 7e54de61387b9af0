// Pipeline: a chain of ops as one pass, with no image between them.
//
// Each pixel of the destination asks the geometric stage for its value. That stage fetches pixels,
// each of which is loaded and passed through the stages before it. The stages after it then run,
// and the result is stored.
#pragma once

#include "core/batch.hpp"
#include "skeletons/pipeline/sampled.hpp"

namespace pixmill {

template <class From>
PIXMILL_SHARED auto load_pixel(const PlaneViews<const typename From::Element>& image, int x,
                               int y) {
  constexpr Format format = From::format;
  Pixel<typename From::Element, format.channels> pixel;
  for (int c = 0; c < format.channels; ++c) {
    const Samples samples = format.samples[c];
    const auto* row = image.plane[samples.plane].row(static_cast<unsigned>(y) / samples.down);
    pixel[c] = (row + static_cast<unsigned>(x) / samples.across * samples.stride)[samples.first];
  }
  return pixel;
}

template <class Stage>
concept GeometricStage = requires(const Stage& stage) {
  Stage::keeps_alpha();
  stage.warn();
};

// What one frame and a batch share.
template <class From, class Before, class Geometry, class After, class To>
class Fusion {
  static_assert(GeometricStage<Geometry>);

 public:
  struct Frame {
    PlaneViews<const typename From::Element> from;
    const Geometry& geometry;
    PlaneViews<typename To::Element> to;
  };

  NppiSize size;

  template <class Filter>
  PIXMILL_SHARED auto compute(const Frame& frame, const Filter& filter, int x, int y) const {
    const auto fetch = [&](int column, int row) {
      return before_(load_pixel<From>(frame.from, column, row), column, row);
    };
    const auto [moved, is_written] = frame.geometry.sample(filter, fetch, x, y);
    const auto pixel = same_bits<typename To::Element>(after_(moved, x, y));
    // Later stages write all of the ROI.
    return Sampled<std::remove_const_t<decltype(pixel)>>{pixel, is_written || !After::is_empty};
  }

  template <class Result>
  PIXMILL_SHARED void store(const Frame& frame, const Result& result, int x, int y) const {
    constexpr Format format = To::format;
    if (!result.is_written) return;
    for (int c = 0; c < format.channels; ++c) {
      const Samples samples = format.samples[c];
      auto* pixel =
          frame.to.plane[samples.plane].row(y) + static_cast<unsigned>(x) * samples.stride;
      if (c < 3 || !keeps_alpha_) pixel[samples.first] = result.pixel[c];
    }
  }

 protected:
  template <class Earlier, class Later>
  Fusion(const Roi& roi, int source_width, const Earlier& earlier, const Later& later)
      : size(roi.size),
        before_(earlier.template build<Before>(source_width)),
        after_(later.template build<After>(size.width)) {
    if constexpr (After::is_empty) {
      keeps_alpha_ = Geometry::keeps_alpha();
    } else {
      keeps_alpha_ = after_.keeps_alpha();
    }
  }

 private:
  Before before_;
  After after_;
  bool keeps_alpha_;
};

template <class From, class Before, class Geometry, class After, class To>
class Pipeline : public Fusion<From, Before, Geometry, After, To> {
 public:
  using Frame = typename Pipeline::Fusion::Frame;

  template <class Sources, class Destinations, class Earlier, class Moving, class Later>
  Pipeline(const Roi& roi, Value<NppiSize> source_size, const Sources& from, const Destinations& to,
           const Earlier& earlier, const Moving& moving, const Later& later)
      : Pipeline::Fusion(roi, source_size.value.width, earlier, later),
        geometry_(moving.template build<Geometry>()),
        from_(views<const typename From::Element>(from, {source_size.name, source_size.value},
                                                  From::format)),
        to_(views<typename To::Element>(to, roi, To::format)) {}

  static constexpr bool takes_frames = true;
  static constexpr bool is_list = false;
  static constexpr int count() { return 1; }
  void warn() const { geometry_.warn(); }

  template <class Use>
  void with_filter(const Use& use) const {
    geometry_.with_filter(use);
  }

  template <class Use>
  PIXMILL_SHARED void with_frame(int /*index*/, const Use& use) const {
    constexpr int planes_in = From::format.planes;
    constexpr int planes_out = To::format.planes;
    Frame frame{from_, geometry_, to_};
    for (int p = 0; p < planes_in; ++p) frame.from.plane[p] = pinned(from_.plane[p].at(0, 0));
    for (int p = 0; p < planes_out; ++p) frame.to.plane[p] = pinned(to_.plane[p].at(0, 0));
    use(frame);
  }

 private:
  template <class T, class Images>
  static PlaneViews<T> views(const Images& images, const Roi& roi, const Format& format) {
    if constexpr (alignof(T) < sizeof(T)) {
      // A PlaneList would ask a complex number for the alignment of both its parts.
      return {{std::get<0>(images.members).view(roi.size.width)}};
    } else {
      PlaneList planes;
      std::apply([&](const auto&... image) { (planes.add(image), ...); }, images.members);
      const OddSizes whole_blocks{.otherwise = OddSizes::Otherwise::fails};
      return planes.views<T>(format, FittedRoi(roi, whole_blocks, format, format));
    }
  }

  Geometry geometry_;
  PlaneViews<const typename From::Element> from_;
  PlaneViews<typename To::Element> to_;
};

// Crops of a list of frames, into one tensor: its frames, and the planes of each, follow each other
// down one image. The geometric stage is ResizeCrop.
template <class From, class Before, class Geometry, class After, class To>
class PipelineBatch : public Fusion<From, Before, Geometry, After, To> {
  using Out = typename To::Element;

 public:
  using Frame = typename PipelineBatch::Fusion::Frame;

  template <class Earlier, class Moving, class Later>
  PipelineBatch(const Roi& roi, PerChannel<const NppiImageDescriptor*> planes,
                const Pointer<const NppiRect>& crops, Value<int> count, const Image<Out>& tensor,
                const Earlier& earlier, const Moving& moving, const Later& later)
      : PipelineBatch::Fusion(roi, 0, earlier, later),
        crops_(crops.data),
        count_(batch_size(count)),
        tensor_(tensor.view(roi.size.width)),
        mode_(Geometry::checked(std::get<0>(moving.members))) {
    for (int p = 0; p < planes.count; ++p) planes_[p] = ImageList(planes[p]);
  }

  static constexpr bool is_list = true;
  int count() const { return count_; }

  template <class Use>
  void with_filter(const Use& use) const {
    Geometry::with_filter(mode_, use);
  }

  // Passes over a crop that holds no pixel, which no check on the host can see.
  template <class Use>
  PIXMILL_SHARED void with_frame(int index, const Use& use) const {
    constexpr int planes_in = From::format.planes;
    constexpr int planes_out = To::format.planes;
    const NppiSize whole = planes_[0].size(index);
    const NppiRect crop =
        crops_ != nullptr ? crops_[index] : NppiRect{0, 0, whole.width, whole.height};
    if (!Geometry::can_crop(crop, whole)) return;
    const Geometry geometry(this->size, whole, crop, mode_);
    Frame frame{{}, geometry, {}};
    for (int p = 0; p < planes_in; ++p) {
      frame.from.plane[p] = pinned(planes_[p].template view<const typename From::Element>(index));
    }
    const Index plane_elements = Index{this->size.height} * (tensor_.step / Index{sizeof(Out)});
    for (int p = 0; p < planes_out; ++p)
      frame.to.plane[p] = tensor_.at((Index{index} * planes_out + p) * plane_elements, 0);
    use(frame);
  }

 private:
  ImageList planes_[most_planes];
  const NppiRect* crops_;
  int count_;
  View<Out> tensor_;
  NppiInterpolationMode mode_;
};

template <class Job>
concept Fused = requires(Job job) { typename Job::Fusion; };

}  // namespace pixmill

// From a picture to a network's input.
#pragma once

#include "core/batch.hpp"
#include "core/half.hpp"
#include "core/plane_set.hpp"
#include "ops/geometry/rectangles.hpp"
#include "ops/tensors/pictures.hpp"
#include "skeletons/wide/job.hpp"

namespace pixmill {

// Where a crop's pixels go in the result.
struct Fitting {
  NppiRect inner;  // of the result; the rest is filled
  WideAxis x, y;

  Fitting() = default;

  PIXMILL_SHARED Fitting(NppiRect crop, NppiSize to, PixmillFit fit)
      : inner{0, 0, to.width, to.height} {
    const double width = crop.width;
    const double height = crop.height;
    const bool is_wider = width * to.height > height * to.width;
    if (fit == PIXMILL_FIT_LETTERBOX) {
      const double shorter = is_wider ? height * to.width / width : width * to.height / height;
      (is_wider ? inner.height : inner.width) = greater(static_cast<int>(std::round(shorter)), 1);
      inner.x = (to.width - inner.width) / 2;
      inner.y = (to.height - inner.height) / 2;
    }
    x = {0, width / inner.width, crop.width};
    y = {0, height / inner.height, crop.height};
    if (fit == PIXMILL_FIT_CROP) {
      x.scale = y.scale = is_wider ? y.scale : x.scale;
      x.origin = (width - x.scale * to.width) / 2;
      y.origin = (height - y.scale * to.height) / 2;
    }
  }
};

// From the source's scale to the network's.
struct Normalisation {
  Pixel<float, 3> mean, gain, fill;
};

// One picture on its way. Pixels of the fill are worked out at the nearest place inside, so that no
// branch holds loads back.
template <class Source, class Out>
struct FittedPicture {
  static constexpr WideFilter filter = WideFilter::triangle;
  static constexpr int narrow_rows = 4;

  Source fetch;
  Fitting fitting;
  View<Out> planes[3];
  int height;
  const Normalisation& scales;

  PIXMILL_SHARED WideTaps across(int x) const { return fitting.x.taps(filter, column(x)); }
  PIXMILL_SHARED WideTaps down(int y) const { return fitting.y.taps(filter, row(y)); }
  PIXMILL_SHARED static float between_passes(float value) { return value; }

  PIXMILL_SHARED void store(int x, int y, Pixel<float, 3> pixel) const {
    const bool is_inside = column(x) == x - fitting.inner.x && row(y) == y - fitting.inner.y;
    for (int c = 0; c < 3; ++c) {
      const float value = is_inside ? pixel[c] : scales.fill[c];
      planes[c].row(y)[x] = truncate<Out>((value - scales.mean[c]) * scales.gain[c]);
    }
  }

  PIXMILL_SHARED void fill_narrow(int x, int top) const {
    const Pair columns(fitting.x, column(x));
    const auto along = [&](int y) {
      return columns.blend(fetch(columns.first, y), fetch(columns.second, y));
    };
    Pixel<float, 3> results[narrow_rows];
    for (int r = 0; r < narrow_rows; ++r) {
      const Pair rows(fitting.y, row(top + lesser(r, height - 1 - top)));
      results[r] = rows.blend(along(rows.first), along(rows.second));
    }
    for (int r = 0; r < narrow_rows; ++r) {
      if (r < height - top) store(x, top + r, results[r]);
    }
  }

 private:
  // The two pixels around a position.
  struct Pair {
    int first, second;
    float share;

    PIXMILL_SHARED Pair(const WideAxis& axis, int i) {
      const double position = clamped<double>(axis.centre(i) - 0.5, 0, axis.length - 1);
      first = static_cast<int>(position);
      second = lesser(first + 1, axis.length - 1);
      share = static_cast<float>(position - first);
    }

    PIXMILL_SHARED Pixel<float, 3> blend(Pixel<float, 3> a, Pixel<float, 3> b) const {
      for (int c = 0; c < 3; ++c) a[c] = std::fma(share, b[c] - a[c], a[c]);
      return a;
    }
  };

  PIXMILL_SHARED int column(int x) const {
    return clamped(x - fitting.inner.x, 0, fitting.inner.width - 1);
  }
  PIXMILL_SHARED int row(int y) const {
    return clamped(y - fitting.inner.y, 0, fitting.inner.height - 1);
  }
};

// What one picture and a list share.
template <class Source, class Out>
class TensorFiller {
 public:
  using Picture = FittedPicture<Source, Out>;
  static constexpr int channels = 3;
  static constexpr bool keeps_flat = false;
  static constexpr WideFilter filter = Picture::filter;
  static constexpr int narrow_rows = Picture::narrow_rows;

  NppiSize size;
  bool is_narrow;

 protected:
  TensorFiller(const Roi& roi, Value<PixmillFit> fit, Value<int> antialias,
               Pointer<const float> mean, Pointer<const float> deviation, Pointer<const float> fill)
      : size(roi.size), is_narrow(antialias.value == 0) {
    if (static_cast<unsigned>(fit.value) > PIXMILL_FIT_LETTERBOX) {
      fail(NPP_BAD_ARGUMENT_ERROR, "%s = %d is no PixmillFit", fit.name, fit.value);
    }
    for (int c = 0; c < 3; ++c) {
      if (deviation.data[c] == 0) fail(NPP_DIVISOR_ERROR, "%s[%d] = 0", deviation.name, c);
      scales_.mean[c] = mean.data[c];
      scales_.gain[c] = 1 / deviation.data[c];
      scales_.fill[c] = fill.data[c];
    }
  }

  Normalisation scales_{};
};

template <class Source, class Out>
class FitToTensor : public TensorFiller<Source, Out> {
 public:
  static constexpr bool takes_frames = true;

  // `model` is the order of RGB, or a video's colour space.
  template <class From, class Model>
  FitToTensor(const Roi& roi, const From& from, const Planes<Out>& to, Value<NppiSize> size,
              Value<NppiRect> crop, Value<PixmillFit> fit, Value<int> antialias,
              Pointer<const float> mean, Pointer<const float> deviation, Pointer<const float> fill,
              Model model)
      : FitToTensor::TensorFiller(roi, fit, antialias, mean, deviation, fill),
        source_(model),
        tensor_(to, roi.size.width) {
    const NppiRect part = crop_of(crop, size);
    source_.take(from, size);
    source_.origin = {part.x, part.y};
    fitting_ = {part, roi.size, fit.value};
  }

  static constexpr int count() { return 1; }
  double row_scale() const { return fitting_.y.scale; }

  template <class Use>
  PIXMILL_SHARED void with_picture(int /*index*/, const Use& use) const {
    Source source = source_;
    for (auto& view : source.views) view = pinned(view.at(0, 0));
    use({source, fitting_, {tensor_[0], tensor_[1], tensor_[2]}, this->size.height, this->scales_});
  }

 private:
  Source source_;
  PlaneSet<Out> tensor_;
  Fitting fitting_{};
};

// The pictures' planes follow each other down one image.
template <class Source, class Out>
class FitListToTensor : public TensorFiller<Source, Out> {
 public:
  template <class Model>
  FitListToTensor(const Roi& roi, const Image<Out>& to,
                  PerChannel<const NppiImageDescriptor*> planes,
                  const Pointer<const NppiRect>& crops, Value<int> count, Value<PixmillFit> fit,
                  Value<int> antialias, Pointer<const float> mean, Pointer<const float> deviation,
                  Pointer<const float> fill, Model model)
      : FitListToTensor::TensorFiller(roi, fit, antialias, mean, deviation, fill),
        source_(model),
        crops_(crops.data),
        count_(count.value),
        fit_(fit.value),
        tensor_(to.view(roi.size.width)) {
    if (count_ < 0) fail(NPP_BAD_ARGUMENT_ERROR, "%s = %d is negative", count.name, count_);
    for (int p = 0; p < Source::planes; ++p) lists_[p] = ImageList(planes[p]);
  }

  int count() const { return count_; }
  // The host cannot see the sizes. This is a photograph of a data set, on its way to 224 rows.
  static double row_scale() { return 1.75; }

  // Passes over a crop that holds no pixel, which no check on the host can see.
  template <class Use>
  PIXMILL_SHARED void with_picture(int index, const Use& use) const {
    const NppiSize whole = lists_[0].size(index);
    const NppiRect given =
        crops_ != nullptr ? crops_[index] : NppiRect{0, 0, whole.width, whole.height};
    if (!overlaps(given, whole)) return;
    const NppiRect crop = part_inside(given, whole);
    Source source = source_;
    for (int p = 0; p < Source::planes; ++p)
      source.views[p] = pinned(lists_[p].template view<const typename Source::Element>(index));
    source.origin = {crop.x, crop.y};
    const Index elements = Index{this->size.height} * (tensor_.step / Index{sizeof(Out)});
    const auto plane = [&](int c) { return tensor_.at((Index{index} * 3 + c) * elements, 0); };
    use({source,
         {crop, this->size, fit_},
         {plane(0), plane(1), plane(2)},
         this->size.height,
         this->scales_});
  }

 private:
  Source source_;
  ImageList lists_[Source::planes];
  const NppiRect* crops_;
  int count_;
  PixmillFit fit_;
  View<Out> tensor_;
};

}  // namespace pixmill

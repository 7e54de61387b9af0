// From a picture to a network's input. An item is a few pixels of one column of the result.
#pragma once

#include "core/batch.hpp"
#include "core/half.hpp"
#include "core/plane_set.hpp"
#include "ops/geometry/rectangles.hpp"
#include "ops/geometry/wide_filter.hpp"
#include "ops/tensors/pictures.hpp"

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
      (is_wider ? inner.height : inner.width) = greater(static_cast<int>(shorter + 0.5), 1);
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

// What one picture and a list share.
template <class Picture, class Out>
class TensorFiller {
 public:
  PIXMILL_SHARED Index items_in_frame() const {
    return Index{size_.width} * divide_up(size_.height, rows_in_item());
  }
  Index item_cost() const { return is_antialiased_ ? 1000 : 200; }

 protected:
  TensorFiller(const Roi& roi, Value<PixmillFit> fit, Value<int> antialias,
               Pointer<const float> mean, Pointer<const float> deviation, Pointer<const float> fill)
      : size_(roi.size), fit_(fit.value), is_antialiased_(antialias.value != 0) {
    if (static_cast<unsigned>(fit.value) > PIXMILL_FIT_LETTERBOX) {
      fail(NPP_BAD_ARGUMENT_ERROR, "%s = %d is no PixmillFit", fit.name, fit.value);
    }
    for (int c = 0; c < 3; ++c) {
      if (deviation.data[c] == 0) fail(NPP_DIVISOR_ERROR, "%s[%d] = 0", deviation.name, c);
      mean_[c] = mean.data[c];
      gain_[c] = 1 / deviation.data[c];
      fill_[c] = fill.data[c];
    }
  }

  // `plane(c)` gives the view of a channel of the result.
  template <class Plane>
  PIXMILL_SHARED void fill_item(const Picture& picture, const Fitting& fitting, Index item,
                                Plane plane) const {
    const auto x = static_cast<int>(item % size_.width);
    const auto top = static_cast<int>(item / size_.width) * rows_in_item();
    const NppiRect inner = fitting.inner;
    // Pixels outside are worked out at the nearest place inside, so that no branch holds loads
    // back.
    const int column = clamped(x - inner.x, 0, inner.width - 1);
    const auto row = [&](int r) {
      return static_cast<int>(clamped<Index>(Index{top} + r - inner.y, 0, inner.height - 1));
    };
    const auto store = [&](int r, const Pixel<float, 3>& pixel) {
      if (r >= size_.height - top) return;
      const bool is_inside = column == x - inner.x && row(r) == top + r - inner.y;
      for (int c = 0; c < 3; ++c)
        plane(c).row(top + r)[x] =
            truncate<Out>(((is_inside ? pixel[c] : fill_[c]) - mean_[c]) * gain_[c]);
    };
    if (is_antialiased_) {
      constexpr WideFilter filter = WideFilter::triangle;
      WideTaps down[wide_rows];
      for (int r = 0; r < wide_rows; ++r) down[r] = fitting.y.taps(filter, row(r));
      Pixel<float, 3> results[wide_rows];
      filter_widely(results, filter, fitting.x.taps(filter, column), down, picture,
                    [](float value) { return value; });
      for (int r = 0; r < wide_rows; ++r) store(r, results[r]);
    } else {
      const Pair across(fitting.x, column);
      Pixel<float, 3> results[plain_rows];
      for (int r = 0; r < plain_rows; ++r) {
        const Pair down(fitting.y, row(r));
        const auto along = [&](int y) {
          return across.blend(picture(across.first, y), picture(across.second, y));
        };
        results[r] = down.blend(along(down.first), along(down.second));
      }
      for (int r = 0; r < plain_rows; ++r) store(r, results[r]);
    }
  }

  NppiSize size_;
  PixmillFit fit_;

 private:
  static constexpr int wide_rows = 2;
  static constexpr int plain_rows = 4;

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

  PIXMILL_SHARED int rows_in_item() const { return is_antialiased_ ? wide_rows : plain_rows; }

  bool is_antialiased_;
  Pixel<float, 3> mean_, gain_, fill_;
};

template <class Picture, class Out>
class FitToTensor : public TensorFiller<Picture, Out> {
 public:
  static constexpr bool takes_frames = true;

  // `model` is the order of RGB, or a video's colour space.
  template <class Source, class Model>
  FitToTensor(const Roi& roi, const Source& from, const Planes<Out>& to, Value<NppiSize> size,
              Value<NppiRect> crop, Value<PixmillFit> fit, Value<int> antialias,
              Pointer<const float> mean, Pointer<const float> deviation, Pointer<const float> fill,
              Model model)
      : FitToTensor::TensorFiller(roi, fit, antialias, mean, deviation, fill),
        picture_(model),
        tensor_(to, roi.size.width) {
    const NppiRect part = crop_of(crop, size);
    picture_.take(from, size);
    picture_.origin = {part.x, part.y};
    fitting_ = {part, roi.size, fit.value};
  }

  PIXMILL_SHARED Index count() const { return this->items_in_frame(); }

  PIXMILL_SHARED void operator()(Index item) const {
    this->fill_item(picture_, fitting_, item, [this](int c) { return tensor_[c]; });
  }

 private:
  Picture picture_;
  PlaneSet<Out> tensor_;
  Fitting fitting_{};
};

// The pictures' planes follow each other down one image.
template <class Picture, class Out>
class FitListToTensor : public TensorFiller<Picture, Out> {
 public:
  template <class Model>
  FitListToTensor(const Roi& roi, const Image<Out>& to,
                  PerChannel<const NppiImageDescriptor*> planes,
                  const Pointer<const NppiRect>& crops, Value<int> count, Value<PixmillFit> fit,
                  Value<int> antialias, Pointer<const float> mean, Pointer<const float> deviation,
                  Pointer<const float> fill, Model model)
      : FitListToTensor::TensorFiller(roi, fit, antialias, mean, deviation, fill),
        picture_(model),
        crops_(crops.data),
        count_(count.value),
        tensor_(to.view(roi.size.width)) {
    if (count_ < 0) fail(NPP_BAD_ARGUMENT_ERROR, "%s = %d is negative", count.name, count_);
    for (int p = 0; p < Picture::planes; ++p) lists_[p] = ImageList(planes[p]);
  }

  PIXMILL_SHARED Index count() const { return count_ * this->items_in_frame(); }

  // Passes over a crop that holds no pixel, which no check on the host can see.
  PIXMILL_SHARED void operator()(Index item) const {
    const auto index = static_cast<int>(item / this->items_in_frame());
    const NppiSize whole = lists_[0].size(index);
    const NppiRect given =
        crops_ != nullptr ? crops_[index] : NppiRect{0, 0, whole.width, whole.height};
    if (!overlaps(given, whole)) return;
    const NppiRect crop = part_inside(given, whole);
    Picture picture = picture_;
    for (int p = 0; p < Picture::planes; ++p)
      picture.views[p] = pinned(lists_[p].template view<const typename Picture::Element>(index));
    picture.origin = {crop.x, crop.y};
    const Index plane = Index{this->size_.height} * (tensor_.step / Index{sizeof(Out)});
    this->fill_item(picture, {crop, this->size_, this->fit_}, item - index * this->items_in_frame(),
                    [&](int c) { return tensor_.at((Index{index} * 3 + c) * plane, 0); });
  }

 private:
  Picture picture_;
  ImageList lists_[Picture::planes];
  const NppiRect* crops_;
  int count_;
  View<Out> tensor_;
};

}  // namespace pixmill

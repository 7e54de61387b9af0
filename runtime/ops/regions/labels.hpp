// Each region of equal values, labelled with the index of its first pixel.
#pragma once

#include "core/batch.hpp"
#include "core/scratch.hpp"
#include "ops/regions/connectivity.hpp"

namespace pixmill {

// Whether each image of a batch has the call's size, or the one in its descriptor.
inline constexpr bool sizes_from_roi = false;
inline constexpr bool sizes_from_list = true;

namespace regions {

// One image, or a list of them.
struct LabelImages {
  const NppiImageDescriptor* list;
  NppiImageDescriptor only;  // Its size is the largest.
  int count = 1;
  bool has_own_sizes = false;

  template <class T>
  static LabelImages one(const Image<T>& image, NppiSize size) {
    const View<T> view = image.view(size.width);
    return {nullptr, {const_cast<std::remove_const_t<T>*>(view.data), view.step, size}};
  }

  template <class T>
  PIXMILL_SHARED View<T> view(int i) const {
    if (list == nullptr) return {static_cast<T*>(only.pData), only.nStep};
    return {static_cast<T*>(list[i].pData), list[i].nStep};
  }

  PIXMILL_SHARED NppiSize size(int i) const {
    if (!has_own_sizes) return only.oSize;
    return {clamped(list[i].oSize.width, 0, only.oSize.width),
            clamped(list[i].oSize.height, 0, only.oSize.height)};
  }
};

template <class T>
struct EqualValues {
  static constexpr bool is_mask = false;

  View<const T> source;
  Forest forest;
  bool joins_corners;

  PIXMILL_SHARED Npp32u key(int x, int y) const { return source.row(y)[x]; }
};

struct LabelForests {
  LabelImages images;

  int frame_count() const { return images.count; }
  Forest largest() const { return {{}, images.only.oSize}; }
  PIXMILL_SHARED Forest frame(int i) const { return {images.view<Npp32u>(i), images.size(i)}; }
};

}  // namespace regions

template <class T>
class LabelMarkers {
 public:
  LabelMarkers(const Roi& roi, const Image<const T>& from, const Image<Npp32u>& to,
               Value<NppiNorm> norm, Pointer<Npp8u> /*scratch*/)
      : sources_(Images::one(from, regions::countable(roi))),
        forests_{Images::one(to, roi.size)},
        joins_corners_(regions::joins_corners(norm)) {}

  LabelMarkers(const Roi& roi, const List<const NppiImageDescriptor>& from,
               const List<NppiImageDescriptor>& to, Value<int> count, Value<NppiNorm> norm,
               Value<bool> has_own_sizes)
      : sources_{from.data, {}},
        forests_{{to.data,
                  {nullptr, 0, regions::countable(roi)},
                  batch_size(count),
                  has_own_sizes.value}},
        joins_corners_(regions::joins_corners(norm)) {}

  // The forest grows in the destination.
  template <class Runner>
  void run(const Runner& runner) const {
    runner.components(*this);
    runner.pixels(passes::over<passes::Flatten>(forests_));
  }

  int frame_count() const { return forests_.frame_count(); }
  regions::EqualValues<T> largest() const { return {{}, forests_.largest(), joins_corners_}; }

  PIXMILL_SHARED regions::EqualValues<T> frame(int i) const {
    return {sources_.view<const T>(i), forests_.frame(i), joins_corners_};
  }

 private:
  using Images = regions::LabelImages;

  Images sources_;
  regions::LabelForests forests_;
  bool joins_corners_;
};

inline void label_scratch_size(const Roi& roi, Pointer<int> bytes) {
  regions::countable(roi);
  *bytes.data = token_scratch_bytes;
}

}  // namespace pixmill

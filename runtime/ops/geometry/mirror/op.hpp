// Mirror and MirrorBatch.
#pragma once

#include "core/batch.hpp"
#include "ops/geometry/mirror/job.hpp"

namespace pixmill {

class Flip {
 public:
  Reflection reflection;

  template <class T>
  Flip(const Roi& roi, const Image<const T>& from, const Image<T>& to, Value<NppiAxis> axis)
      : reflection(reflection_of(roi, axis, to.layout, sizeof(T), from.data == to.data)),
        source_(from.view(roi.size.width).template as<const Npp8u>()),
        destination_(to.view(roi.size.width).template as<Npp8u>()) {
    // One frame of a batch may be mirrored onto itself, and the others not.
    if (reflection.in_place && source_.frame_stride != destination_.frame_stride)
      frames::take_in_turn();
  }

  Flip(const Roi& roi, Value<NppiAxis> axis, List<NppiMirrorBatchCXR> list, Value<int> size)
      : reflection(reflection_of(roi, axis, list.layout, sizeof(Npp32f), list.in_place)),
        sources_(ImageList::sources(list.data)),
        destinations_(ImageList::destinations(list.data)),
        count_(batch_size(size)) {}

  bool takes_frames() const { return !destinations_; }
  PIXMILL_SHARED bool is_list() const { return static_cast<bool>(destinations_); }
  int count() const { return count_; }

  // Of every row of every image. All that the host knows of a batch is its elements' size.
  int alignment() const {
    if (destinations_) return reflection.element_bytes;
    int bytes = 16;
    while (!source<Npp8u>(0).rows_aligned_to(bytes) ||
           !destination<Npp8u>(0).rows_aligned_to(bytes))
      bytes /= 2;
    return bytes;
  }

  template <class Piece>
  PIXMILL_SHARED View<Piece> destination(int i) const {
    return destinations_ ? destinations_.view<Piece>(i) : destination_.as<Piece>();
  }

  template <class Piece>
  PIXMILL_SHARED View<const Piece> source(int i) const {
    const View<Piece> written = destination<Piece>(i);
    if (reflection.in_place) return written.template as<const Piece>();
    return sources_ ? sources_.view<const Piece>(i) : source_.as<const Piece>();
  }

 private:
  static Reflection reflection_of(const Roi& roi, Value<NppiAxis> axis, Layout layout,
                                  int element_bytes, bool in_place) {
    const int about = axis.value;
    if (about < NPP_HORIZONTAL_AXIS || about > NPP_BOTH_AXIS) {
      fail(NPP_MIRROR_FLIP_ERROR, "%s = %d is no NppiAxis", axis.name, about);
    }
    return {.size = roi.size,
            .layout = layout,
            .element_bytes = element_bytes,
            .reverses_columns = about != NPP_HORIZONTAL_AXIS,
            .reverses_rows = about != NPP_VERTICAL_AXIS,
            .in_place = in_place};
  }

  View<const Npp8u> source_{};
  View<Npp8u> destination_{};
  ImageList sources_;
  ImageList destinations_;
  int count_ = 1;
};

}  // namespace pixmill

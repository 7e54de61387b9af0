// An image as one to four planes of one step, so that packed and planar forms share a job.
#pragma once

#include "core/operands.hpp"

namespace pixmill {

template <class T>
struct PlaneSet {
  T* data[4]{};
  int step = 0;
  int frame_stride = 0;
  int count = 1;
  bool keeps_alpha = false;

  PlaneSet() = default;

  PlaneSet(const Image<T>& image, Index width, int height = 0)
      : step(image.step), keeps_alpha(image.layout.keeps_alpha()) {
    take(0, image.view(width, height));
  }

  PlaneSet(const Planes<T>& planes, Index width, int height = 0)
      : step(*planes.steps), count(planes.layout.channels) {
    for (int p = 0; p < count; ++p) take(p, planes.plane(p).view(width, height));
  }

  PIXMILL_SHARED View<T> operator[](int plane) const { return {data[plane], step, frame_stride}; }

 private:
  void take(int plane, View<T> view) {
    data[plane] = view.data;
    if (plane > 0 && view.frame_stride != frame_stride) frames::take_in_turn();
    frame_stride = view.frame_stride;
  }
};

}  // namespace pixmill

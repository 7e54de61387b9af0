// An image as one to four planes of one step, so that packed and planar forms share a job.
#pragma once

#include "core/operands.hpp"

namespace pixmill {

template <class T>
struct PlaneSet {
  T* data[4]{};
  int step = 0;
  int count = 1;
  bool keeps_alpha = false;

  PlaneSet() = default;

  PlaneSet(const Image<T>& image, Index width)
      : data{image.view(width).data}, step(image.step), keeps_alpha(image.layout.keeps_alpha()) {}

  PlaneSet(const Planes<T>& planes, Index width)
      : step(*planes.steps), count(planes.layout.channels) {
    for (int p = 0; p < count; ++p) data[p] = planes.plane(p).view(width).data;
  }

  PIXMILL_SHARED View<T> operator[](int plane) const { return {data[plane], step}; }
};

}  // namespace pixmill

// Rows become columns. Nothing is computed, so the op is just the type of a pixel.
#pragma once

#include "core/operands.hpp"

namespace pixmill {

template <class Op>
struct TransposeJob;

template <class Bits, int Channels>
struct TransposeJob<Pixel<Bits, Channels>> {
  static constexpr bool takes_frames = true;

  View<const Bits> source;
  View<Bits> destination;
  NppiSize size;  // of the source

  template <class T>
  TransposeJob(const Roi& roi, const Image<const T>& from, const Image<T>& to)
      : source(from.view(roi.size.width).template as<const Bits>()),
        destination(to.view(roi.size.height, roi.size.width).template as<Bits>()),
        size(roi.size) {}
};

}  // namespace pixmill

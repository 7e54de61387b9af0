// Reduce: a few doubles from all the pixels of two images.
//
// Both back ends keep one order, which the ROI's size alone decides, so float sums repeat exactly:
// part p takes rows p, p + parts, ...; its lane l takes pixels l, l + lanes, ... of those rows;
// lanes merge pairwise, l with l + lanes / 2 first; and the parts merge as one such row would.
#pragma once

#include "core/operands.hpp"

namespace pixmill {

template <class Op>
struct Reduce {
  using Source = typename Op::Source;
  using State = typename Op::State;
  static constexpr int lanes = 256;

  View<const Source> first;
  View<const Source> second;
  NppiSize size;
  double* results;
  State* partials;

  template <class T>
  Reduce(const Roi& roi, const Image<const T>& a, const Image<const T>& b, Pointer<double> out,
         Pointer<Npp8u> scratch)
      : first(a.view(roi.size.width).template as<const Source>()),
        second(b.view(roi.size.width).template as<const Source>()),
        size(roi.size),
        results(out.data),
        partials(
            reinterpret_cast<State*>(scratch.data + -address_of(scratch.data) % alignof(State))) {}

  // With room to align scratch at any address.
  static std::size_t scratch_bytes(NppiSize size) {
    return parts_for(size) * sizeof(State) + alignof(State);
  }

  PIXMILL_SHARED int parts() const { return parts_for(size); }
  PIXMILL_SHARED Index pixels() const { return Index{size.width} * size.height; }

 private:
  PIXMILL_SHARED static int parts_for(NppiSize size) { return lesser(size.height, 4096); }
};

}  // namespace pixmill

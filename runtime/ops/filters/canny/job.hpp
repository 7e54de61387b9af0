// Thin ridges of the gradient, kept where they touch a strong one. Canny is the op.
#pragma once

#include "core/convention.hpp"
#include "ops/filters/gradient_field/field.hpp"

namespace pixmill {

// The magnitudes of a pixel, and of those beside it.
struct Magnitudes {
  float left, own, right;
};

// The GPU's scratch: two bits a pixel in upright strips, and a node for each run of weak ridges.
struct EdgeBits {
  // Bits 1 to 30 are a row of a strip. The outer two are left for its neighbours' pixels.
  struct alignas(8) Row {
    Npp32u weak, edges;
  };
  static constexpr int strip_width = 30;

  static Index row_bytes(int width) {
    const Index runs = divide_up(lesser(width, strip_width), 2);
    return divide_up(width, strip_width) * (sizeof(Row) + runs * sizeof(Npp32u));
  }

  int strips, height;
  FramePointer<Row> rows;
  FramePointer<Npp32u> parents;

  EdgeBits(Npp8u* scratch, NppiSize size)
      : strips(divide_up(size.width, strip_width)),
        height(size.height),
        rows{reinterpret_cast<Row*>(scratch + -address_of(scratch) % alignof(Row)),
             frames::pointer_stride(nullptr, scratch, 0)},
        parents{reinterpret_cast<Npp32u*>(rows.first + Index{strips} * height), rows.stride} {}

  PIXMILL_SHARED Row& at(int strip, int y) const { return rows[Index{strip} * height + y]; }

  PIXMILL_SHARED Row or_empty(int strip, int y) const {
    return strip >= 0 && strip < strips && y >= 0 && y < height ? at(strip, y) : Row{};
  }
};

template <class Op>
struct CannyJob {
  static constexpr bool takes_frames = true;

  static constexpr Npp8u edge = 255;

  GradientField field;
  View<Npp8u> destination;
  Op op;
  EdgeBits bits;

  CannyJob(const Roi& roi, const BorderedImage<Npp8u>& from, const Image<Npp8u>& to,
           Value<NppiDifferentialKernel> kernel, Value<NppiMaskSize> mask, Value<Npp16s> low,
           Value<Npp16s> high, Value<NppiNorm> norm, Pointer<Npp8u> scratch)
      : field(roi, from, kernel, mask),
        destination(to.view(roi.size.width)),
        op(low, high, norm),
        bits(scratch.data, roi.size) {
    if constexpr (requires { op.imitate_npp(low.value, kernel.value); }) {
      if (follows(convention::npps_canny)) op.imitate_npp(low.value, kernel.value);
    }
    if (EdgeBits::row_bytes(roi.size.width) > NPP_MAX_32S / roi.size.height) {
      fail(NPP_SIZE_ERROR, "%s = {%d, %d} needs more scratch than the size query can give",
           roi.name, roi.size.width, roi.size.height);
    }
  }
};

}  // namespace pixmill

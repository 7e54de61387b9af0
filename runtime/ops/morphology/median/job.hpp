// The middle of each window's sorted pixels. Median is the op.
#pragma once

#include "core/sliding.hpp"

namespace pixmill {

template <class Op>
struct MedianJob : Sliding<typename Op::Pixel> {
  using Pixel = typename Op::Pixel;

  MedianJob(const Roi& roi, const BorderedImage<Pixel>& from, const Image<Pixel>& to,
            Value<NppiSize> mask, Value<NppiPoint> anchor, const Pointer<Npp8u>& /*scratch*/)
      : Sliding<Pixel>(roi, from, to, mask, anchor) {}

  // It needs none, but an allocation of no bytes would give the caller a null pointer.
  template <class... Border>
  static Npp32u scratch_bytes(NppiSize /*roi*/, Value<NppiSize> mask, Border... /*type*/) {
    require_size(mask.name, mask.value);
    return 1;
  }

  PIXMILL_SHARED int area() const { return this->aperture.size.width * this->aperture.size.height; }

  // Counted from the least. They are one and the same where the area is odd.
  PIXMILL_SHARED int lower_middle() const { return (area() - 1) / 2; }
  PIXMILL_SHARED int upper_middle() const { return area() / 2; }

  // Given `key_of_rank(rank)` for one window.
  template <class KeyOfRank>
  PIXMILL_SHARED Pixel median(KeyOfRank key_of_rank) const {
    Pixel result{};
    PIXMILL_ROLLED
    for (int rank = lower_middle(); rank <= upper_middle(); ++rank) {
      const Pixel found = Op::pixel(key_of_rank(rank));
      result = rank == lower_middle() ? found : Op::between(result, found);
    }
    return result;
  }
};

}  // namespace pixmill

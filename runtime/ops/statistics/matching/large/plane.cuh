// One channel of an image, with zeros around it.
#pragma once

#include "ops/statistics/matching/large/totals.hpp"

namespace pixmill::cuda {

// Positions are unsigned, so those before the image wrap round past its end. T is Npp8u for either
// kind of byte.
template <class T>
struct MatchPlane {
  using Value = std::conditional_t<std::integral<T>, int, float>;

  struct Row {
    const T* first;
    unsigned left, width;
    int channels;

    // As it lies in memory.
    __device__ T operator[](unsigned x) const {
      return left + x < width ? first[(left + x) * channels] : T{};
    }
  };

  const std::byte* first;
  int step;
  int channels;
  NppiSize size;
  int sign_bit;  // of signed bytes, and else 0
  unsigned left = 0, top = 0;

  __device__ MatchPlane(const LargeMatch& match, View<const std::byte> view, NppiSize extent)
      : first(view.data + blockIdx.y * sizeof(T)),
        step(view.step),
        channels(match.layout.channels),
        size(extent),
        sign_bit(sizeof(T) == 1 && match.depth == LargeMatch::Depth::k8s ? 0x80 : 0) {}

  __device__ MatchPlane from(unsigned x, unsigned y) const {
    MatchPlane moved = *this;
    moved.left += x, moved.top += y;
    return moved;
  }

  // One that is not wanted is all zeros.
  __device__ Row row(unsigned y, bool is_wanted = true) const {
    const bool is_inside = is_wanted && top + y < static_cast<unsigned>(size.height);
    return {reinterpret_cast<const T*>(first + Index{static_cast<int>(top + y)} * step), left,
            is_inside ? static_cast<unsigned>(size.width) : 0, channels};
  }

  __device__ Value value_of(T pixel) const {
    if constexpr (sizeof(T) == 1)
      return (pixel ^ sign_bit) - sign_bit;
    else
      return pixel;
  }
};

}  // namespace pixmill::cuda

// Four bytes or two shorts in one register, for ops on the GPU that arithmetic would otherwise
// bound.
#pragma once

#include <concepts>

#include "core/view.hpp"

namespace pixmill {

#ifdef __CUDACC__
template <class T>
concept FitsLanes = std::same_as<T, Npp8u> || std::same_as<T, Npp16u> || std::same_as<T, Npp16s>;

// The channel of each lane, as a selector of bytes from four values of T.
template <class T>
struct LaneChannels {
  unsigned selector = 0;

  __device__ explicit LaneChannels(const Channel* channels) {
    for (int byte = 0; byte < 4; ++byte) {
      selector |= (channels[byte / sizeof(T)].index * sizeof(T) + byte % sizeof(T)) << 4 * byte;
    }
  }
};

// In each lane, `a < b ? chosen : other`.
template <FitsLanes T>
__device__ Npp32u where_less(Npp32u a, Npp32u b, Npp32u chosen, Npp32u other) {
  const Npp32u less = sizeof(T) == 1            ? __vcmpltu4(a, b)
                      : std::signed_integral<T> ? __vcmplts2(a, b)
                                                : __vcmpltu2(a, b);
  return (chosen & less) | (other & ~less);
}
#endif

}  // namespace pixmill

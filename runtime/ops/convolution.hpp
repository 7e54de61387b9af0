#pragma once

#include <utility>

#include "core/operands.hpp"
#include "core/rounding.hpp"
#include "core/status.hpp"

namespace pixmill {

template <class Src, class Dst, class Tap, int... Channels>
class Convolve {
 public:
  using Source = Src;
  using Result = Dst;
  // Those that get unrolled kernels.
  using ChannelCounts = std::integer_sequence<int, Channels...>;
  // The type that the GPU's tiles are sized for.
  using Sum = std::conditional_t<std::floating_point<Tap>, Tap, float>;

  Convolve(Pointer<const Tap> taps, Value<NppiSize> mask, Value<NppiPoint> anchor,
           Value<Npp32s> divisor = {"", 1})
      : taps_(taps.data), mask_(mask.value), anchor_(anchor.value) {
    if (divisor.value == 0) fail(NPP_DIVISOR_ERROR, "%s = 0", divisor.name);
    reciprocal_ = 1.0F / static_cast<float>(divisor.value);
    if (mask_.width <= 0 || mask_.height <= 0 || Index{mask_.width} * mask_.height > highest<int>) {
      fail(NPP_OUT_OFF_RANGE_ERROR, "%s = {%d, %d} must hold from 1 to 2^31 - 1 taps", mask.name,
           mask_.width, mask_.height);
    }
    if (anchor_.x < 0 || anchor_.x >= mask_.width || anchor_.y < 0 || anchor_.y >= mask_.height) {
      fail(NPP_OUT_OFF_RANGE_ERROR, "%s = {%d, %d} lies outside the mask of %d by %d", anchor.name,
           anchor_.x, anchor_.y, mask_.width, mask_.height);
    }
  }

  PIXMILL_SHARED NppiSize window() const { return mask_; }

  // From a pixel to its window's top left. A convolution's mask is the window turned half round.
  NppiPoint reach() const {
    return {anchor_.x - (mask_.width - 1), anchor_.y - (mask_.height - 1)};
  }

  // Of the window's pixel `index`, in row order.
  template <class S>
  PIXMILL_SHARED S weight(int index) const {
    return static_cast<S>(taps_[mask_.width * mask_.height - 1 - index]);
  }

  // Calls `body` with a zero of the fastest type in which integer sums are exact. Taps lie in
  // device memory, so only the kernel can choose; on the GPU, float runs twice as fast as int.
  template <class Team, class Body>
  PIXMILL_SHARED void with_sum_type(Team team, Body body) const {
    if constexpr (std::floating_point<Tap>) {
      body(Tap{});
    } else {
      Npp64u gain = 0;
      for (int i = team.rank(); i < mask_.width * mask_.height; i += team.size()) {
        gain += std::abs(Npp64s{taps_[i]});
      }
      gain = team.sum(gain);
      constexpr Npp64u largest_pixel = greater<Npp64s>(highest<Src>, -Npp64s{lowest<Src>});
      if (gain <= (1U << 24) / largest_pixel) {
        body(float{});
      } else if (gain <= highest<int> / largest_pixel) {
        body(int{});
      } else {
        body(Npp64s{});
      }
    }
  }

  template <class S>
  PIXMILL_SHARED static S add(S sum, S value, S weight) {
    return multiply_add(value, weight, sum);
  }

  template <class S>
  PIXMILL_SHARED Dst finish(S sum) const {
    if constexpr (std::floating_point<Tap>) {
      return truncate<Dst>(sum);
    } else {
      return truncate<Dst>(static_cast<float>(sum) * reciprocal_);
    }
  }

 private:
  const Tap* taps_;
  NppiSize mask_;
  NppiPoint anchor_;
  float reciprocal_;
};

}  // namespace pixmill

#pragma once

#include <utility>

#include "core/half.hpp"
#include "ops/filters/mask.hpp"

namespace pixmill {

template <class T, class... Options>
concept OneOf = (std::same_as<T, Options> || ...);

// By default one job serves all of NPP's functions on a pair of depths. A spec may name the type of
// the taps, and the counts of channels that get unrolled kernels.
template <class Src, class Dst, class Tap = void, int... Channels>
class Convolve {
  template <class... Depths>
  static constexpr bool keeps = std::same_as<Src, Dst> && OneOf<Src, Depths...>;
  template <int... Counts>
  using CountsOf = std::integer_sequence<int, Counts...>;
  using UsualCounts = std::conditional_t<
      keeps<Npp64f>, CountsOf<1>,
      std::conditional_t<keeps<Npp8u, Npp8s, Npp32f>, CountsOf<1, 2, 3, 4>, CountsOf<1, 3, 4>>>;
  static constexpr bool takes_integer_taps = std::integral<Tap> || keeps<Npp8u, Npp16u, Npp16s>;

 public:
  using Source = Src;
  using Result = Dst;
  // The type that the GPU's tiles are sized for.
  using Sum = std::conditional_t<OneOf<double, Src, Tap>, double, float>;
  using ChannelCounts =
      std::conditional_t<sizeof...(Channels) == 0, UsualCounts, CountsOf<Channels...>>;
  static constexpr bool has_rows_and_columns = keeps<Npp8u, Npp16u, Npp16s, Npp32f, Npp64f>;

  template <class... Operands>
  explicit Convolve(const Operands&... operands) : mask_(operands...) {}

  template <class... Operands>
  explicit Convolve(const Value<PixmillRounding>& rounding, const Operands&... operands)
      : mask_(operands...) {
    if (!is_to_nearest(rounding)) return;
    // The nudge takes the sum's sign, which a negative divisor would make the wrong one.
    if (mask_.normaliser.factor < 0) {
      fail(NPP_DIVISOR_ERROR, "nDivisor is negative; to round to nearest, negate the taps instead");
    }
    mask_.normaliser.nudge = 0.5F;
  }

  PIXMILL_SHARED Aperture aperture() const { return mask_.window; }
  bool stops_at_roi() const { return mask_.stops_at_roi; }
  PIXMILL_SHARED bool skips(int index) const { return mask_.has_gap(index); }

  template <class S>
  PIXMILL_SHARED S weight(int index) const {
    return mask_.template weight<S>(index);
  }

  // Calls `body` with a zero of the fastest type in which integer sums are exact. Taps lie in
  // device memory, so only the kernel can choose; on the GPU, float runs twice as fast as int.
  template <class Team, class Body>
  PIXMILL_SHARED void with_sum_type([[maybe_unused]] Team team, Body body) const {
    if constexpr (takes_integer_taps) {
      constexpr Npp32u largest_pixel = greater<Npp64s>(highest<Src>, -Npp64s{lowest<Src>});
      const Npp32u gain = mask_.gain(team);
      if (gain > highest<int> / largest_pixel) return body(Npp64s{});
      if (gain > (1U << 24) / largest_pixel) return body(int{});
    }
    body(Sum{});
  }

  template <class S>
  PIXMILL_SHARED Sum level(S sum) const {
    return mask_.normaliser.template level<Dst>(static_cast<Sum>(sum));
  }

  const Npp8s* fixed_taps() const { return mask_.fixed_taps(); }
  bool has_integer_taps() const { return takes_integer_taps && mask_.has_integer_taps(); }

  // Whether a whole sum's level truncates to that sum.
  bool keeps_whole_sums() const { return mask_.normaliser.factor == 1; }

 private:
  Mask<Sum> mask_;
};

}  // namespace pixmill

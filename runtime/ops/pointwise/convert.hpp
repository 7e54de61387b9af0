// From one depth to another, keeping either the value or the place in the range.
#pragma once

#include "core/scaling.hpp"

namespace pixmill {

// Exact, saturated, or to the nearest float.
template <class In, class Out>
struct Convert {
  PIXMILL_SHARED Out operator()(In value) const {
    if constexpr (std::integral<Out>) {
      return saturate<Out>(value);
    } else {
      return widen<Out>(value);
    }
  }
};

template <class In, class Out>
struct ConvertRounding : Scaling {
  using Scaling::Scaling;
  PIXMILL_SHARED Out operator()(In value) const {
    if constexpr (std::floating_point<Out>) {
      return scaled(widen<Out>(value));
    } else if constexpr (std::integral<In> && sizeof(In) == 4) {
      return to<Out>(FullWord<In>{value});
    } else {
      return to<Out>(widen<std::conditional_t<std::same_as<In, Npp64s>, In, WideSum<In>>>(value));
    }
  }
};

struct ConvertToHalf : Scaling {
  using Scaling::Scaling;
  PIXMILL_SHARED Npp16f operator()(float value) const {
    Npp16f half = truncate<Npp16f>(value);
    const float size = std::fabs(value);
    const float nearest = std::fabs(widen<float>(half));
    // A half's bits count up with its magnitude.
    if (mode() == NPP_RND_ZERO && nearest > size) --half.fp16;
    if (mode() == NPP_RND_FINANCIAL && nearest < size) {
      const Npp16f next{static_cast<short>(half.fp16 + 1)};
      if (std::fabs(widen<float>(next)) - size == size - nearest) half = next;
    }
    return half;
  }
};

// One integer depth's whole range onto another's, rounding down.
template <class In, class Out>
struct StretchRange {
  StretchRange() = default;
  explicit StretchRange(Value<NppHintAlgorithm> /*hint*/) {}

  PIXMILL_SHARED Out operator()(In value) const {
    constexpr Npp32u from = highest<std::make_unsigned_t<In>>;
    constexpr Npp32u to = highest<std::make_unsigned_t<Out>>;
    const Npp32u above = static_cast<Npp32u>(value) - static_cast<Npp32u>(lowest<In>);
    const Npp32u stretched = from < to ? above * (to / from) : above / greater(1U, from / to);
    return static_cast<Out>(stretched + static_cast<Npp32u>(lowest<Out>));
  }
};

// Between bytes and a range of floats.
template <class In, class Out>
class StretchBytes {
 public:
  StretchBytes(Value<float> low, Value<float> high) : low_(low.value), high_(high.value) {
    const float range = high.value - low.value;
    if (!(range > 0)) {
      fail(NPP_SCALE_RANGE_ERROR, "%s = %g is not above %s = %g", high.name, high.value, low.name,
           low.value);
    }
    factor_ = std::same_as<Out, float> ? range / 255 : 255 / range;
  }

  PIXMILL_SHARED Out operator()(In value) const {
    if constexpr (std::same_as<Out, float>) {
      return lesser(std::fma(widen<float>(value), factor_, low_), high_);
    } else {
      return value >= high_ ? highest<Out> : truncate<Out>((value - low_) * factor_);
    }
  }

 private:
  float low_;
  float high_;
  float factor_;
};

}  // namespace pixmill

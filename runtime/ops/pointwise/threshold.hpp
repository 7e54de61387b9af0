// Replaces what lies below one level or above another.
#pragma once

#include <variant>

#include "core/status.hpp"
#include "ops/pointwise/distance.hpp"
#include "skeletons/map/job.hpp"

namespace pixmill {

inline constexpr NppCmpOp below = NPP_CMP_LESS;
inline constexpr NppCmpOp above = NPP_CMP_GREATER;

// Signals also take the comparisons with "or equal", which clamp alike.
struct OrEqual {};
inline constexpr OrEqual or_equal;

inline bool is_below(Value<NppCmpOp> comparison, bool takes_or_equal = false) {
  const int code = comparison.value;
  if (code == NPP_CMP_LESS || (takes_or_equal && code == NPP_CMP_LESS_EQ)) return true;
  if (code == NPP_CMP_GREATER || (takes_or_equal && code == NPP_CMP_GREATER_EQ)) return false;
  fail(NPP_NOT_SUPPORTED_MODE_ERROR, "%s = %d is neither NPP_CMP_LESS nor NPP_CMP_GREATER",
       comparison.name, code);
}

template <class T>
class Threshold {
 public:
  using Given = PerChannel<T>;

  Threshold(Given levels, Value<NppCmpOp> side) : Threshold(levels, levels, is_below(side)) {}
  Threshold(Given levels, Value<NppCmpOp> side, Value<OrEqual> /*rule*/)
      : Threshold(levels, levels, is_below(side, true)) {}
  Threshold(Given levels, Given values, Value<NppCmpOp> side)
      : Threshold(levels, values, is_below(side)) {}

  PIXMILL_SHARED T operator()(Channel c, T value) const {
    const T level = levels_[c];
    const T replacement = values_[c];
    return (below_ ? value < level : value > level) ? replacement : value;
  }

#ifdef __CUDACC__
  static constexpr bool has_lanes = FitsLanes<T>;
  __device__ Npp32u lanes(LaneChannels<T> c, Npp32u word) const {
    return where_less<T>(below_ ? word : levels_[c], below_ ? levels_[c] : word, values_[c], word);
  }
#endif

 private:
  Threshold(Given levels, Given values, bool below)
      : levels_(levels), values_(values), below_(below) {}

  ChannelValues<T> levels_, values_;
  bool below_;
};

template <class T>
class ThresholdBothSides {
 public:
  using Given = PerChannel<T>;

  ThresholdBothSides(Given low, Given low_values, Given high, Given high_values)
      : low_(low), low_values_(low_values), high_(high), high_values_(high_values) {}

  PIXMILL_SHARED T operator()(Channel c, T value) const {
    const T low_value = low_values_[c];
    const T high_value = high_values_[c];
    const T capped = value > high_[c] ? high_value : value;
    return value < low_[c] ? low_value : capped;
  }

#ifdef __CUDACC__
  static constexpr bool has_lanes = FitsLanes<T>;
  __device__ Npp32u lanes(LaneChannels<T> c, Npp32u word) const {
    return where_less<T>(word, low_[c], low_values_[c],
                         where_less<T>(high_[c], word, high_values_[c], word));
  }
#endif

 private:
  ChannelValues<T> low_, low_values_, high_, high_values_;
};

// By magnitude. Without a value to put in its place, a number keeps its phase.
template <class T>
class ComplexThreshold {
 public:
  using Level = PerChannel<Part<T>>;

  ComplexThreshold(Level level, Value<NppCmpOp> side, Value<OrEqual> /*rule*/ = {"", {}})
      : level_(level[0]), below_(is_below(side, true)) {
    if (level_ < 0) fail(NPP_BAD_ARGUMENT_ERROR, "%s = %g is negative", level.name, level_);
  }
  ComplexThreshold(Level level, PerChannel<T> value, Value<NppCmpOp> side)
      : ComplexThreshold(level, side) {
    value_ = value[0];
    replaces_ = true;
  }

  PIXMILL_SHARED T operator()(T value) const {
    const auto z = widen<WideFloat<T>>(value);
    const Real size = std::sqrt(z.norm());
    if (!(below_ ? size < level_ : size > level_)) return value;
    if (size == 0) return value;
    if (replaces_) return value_;
    // Integers move the real part past the level, and the imaginary part in the same direction.
    const bool rises = below_ == (z.re >= 0);
    const auto moved = [&](Real part) {
      const Real exact = part * level_ / size;
      if (std::floating_point<Part<T>>) return truncate<Part<T>>(exact);
      return truncate<Part<T>>(rises ? std::ceil(exact) : std::floor(exact));
    };
    return {moved(z.re), moved(z.im)};
  }

 private:
  using Real = WideFloat<Part<T>>;

  Real level_;
  bool below_;
  bool replaces_ = false;
  T value_{};
};

template <class T>
struct ThresholdOfDifference {
  Threshold<T> threshold;

  ThresholdOfDifference(PerChannel<T> levels, PerChannel<T> values)
      : threshold(levels, values, Value("", above)) {}
  PIXMILL_SHARED T operator()(Channel c, T a, T b) const {
    return threshold(c, AbsDiff<T>{}(a, b));
  }
};

// The same, with the depth and layout as arguments.
class AnyThresholdOfDifference {
 public:
  static constexpr bool takes_frames = true;

  AnyThresholdOfDifference(const Roi& roi, const Image<const void>& a, const Image<const void>& b,
                           const Image<void>& out, Value<NppDataType> type,
                           Value<NppiChannels> channels, Pointer<const void> levels,
                           Pointer<const void> values) {
    const auto choose = [&]<class T>(T) {
      const Layout layout = layout_of(channels);
      const auto per_channel = [&](Pointer<const void> given) {
        return PerChannel(given.name, static_cast<const T*>(given.data), layout.computed);
      };
      job_.emplace<Job<T>>(roi, a.as<const T>(layout), b.as<const T>(layout), out.as<T>(layout),
                           per_channel(levels), per_channel(values));
    };
    const int code = type.value;
    if (code == NPP_8U) choose(Npp8u{});
    if (code == NPP_16U) choose(Npp16u{});
    if (code == NPP_16S) choose(Npp16s{});
    if (code == NPP_32F) choose(Npp32f{});
    if (job_.index() == 0) {
      fail(NPP_DATA_TYPE_ERROR, "%s = %d is not NPP_8U, NPP_16U, NPP_16S or NPP_32F", type.name,
           code);
    }
  }

  template <class Run>
  void steps(Run run) const {
    std::visit(
        [&]<class Chosen>(const Chosen& job) {
          if constexpr (!std::same_as<Chosen, std::monostate>) run(job);
        },
        job_);
  }

 private:
  template <class T>
  using Job = Map<ThresholdOfDifference<T>>;

  static Layout layout_of(Value<NppiChannels> channels) {
    const int code = channels.value;
    if (code == NPP_CH_1) return {1, 1};
    if (code == NPP_CH_3) return {3, 3};
    if (code == NPP_CH_A4) return {4, 3};
    fail(NPP_NUMBER_OF_CHANNELS_ERROR, "%s = %d is not NPP_CH_1, NPP_CH_3 or NPP_CH_A4",
         channels.name, code);
  }

  std::variant<std::monostate, Job<Npp8u>, Job<Npp16u>, Job<Npp16s>, Job<Npp32f>> job_;
};

}  // namespace pixmill

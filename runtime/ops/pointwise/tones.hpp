// Changes of tone that NPP lacks.
#pragma once

#include "core/elementary.hpp"
#include "core/operands.hpp"
#include "core/status.hpp"

namespace pixmill {

template <class T>
class FractionalGain {
 public:
  explicit FractionalGain(PerChannel<float> gains) : gains_(gains) {}

  PIXMILL_SHARED T operator()(Channel c, T value) const {
    return round_to_even<T>(widen<float>(value) * gains_[c]);
  }

 private:
  ChannelValues<float> gains_;
};

template <class T>
class RaiseToPower {
 public:
  static constexpr bool is_costly = true;

  explicit RaiseToPower(Value<double> exponent)
      : exponent_(exponent.value),
        is_whole_(exponent_ == std::floor(exponent_)),
        is_odd_(std::fabs(std::fmod(exponent_, 2)) == 1) {
    if (!std::isfinite(exponent_)) {
      fail(NPP_BAD_ARGUMENT_ERROR, "%s = %g is not finite", exponent.name, exponent_);
    }
  }

  PIXMILL_SHARED T operator()(T value) const {
    if (exponent_ == 0) return 1;
    const auto base = widen<double>(value);
    const bool has_no_root = base < 0 && base >= lowest<double> && !is_whole_;
    if (std::isnan(base) || has_no_root) return round_to_even<T>(NAN);
    const double power = elementary::exp(exponent_ * elementary::log(std::fabs(base)));
    return round_to_even<T>(is_odd_ ? std::copysign(power, base) : power);
  }

 private:
  double exponent_;
  bool is_whole_, is_odd_;
};

template <class T>
class ClipToBounds {
 public:
  ClipToBounds(PerChannel<T> lower, PerChannel<T> upper) : lower_(lower), upper_(upper) {}

  PIXMILL_SHARED T operator()(Channel c, T value) const {
    const T raised = value < lower_[c] ? lower_[c] : value;
    return raised > upper_[c] ? upper_[c] : raised;
  }

 private:
  ChannelValues<T> lower_, upper_;
};

}  // namespace pixmill

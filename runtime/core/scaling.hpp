// From a wide result to a pixel: times 2^-nScaleFactor, rounded, and saturated.
#pragma once

#include "core/operands.hpp"
#include "core/status.hpp"
#include "core/wide.hpp"

namespace pixmill {

// What a function without a rounding argument does. NPP's functions disagree with each other, so a
// variant in the specs names its habit.
struct Habit {
  NppRoundMode unscaled = NPP_RND_NEAR;
  NppRoundMode scaled = NPP_RND_NEAR;
  bool nan_is_lowest_unscaled = false;  // and otherwise 0
  bool nan_is_lowest_scaled = false;
};

inline constexpr Habit truncates{NPP_RND_ZERO, NPP_RND_ZERO};
inline constexpr Habit truncates_unscaled{NPP_RND_ZERO};
inline constexpr Habit ties_away{NPP_RND_FINANCIAL, NPP_RND_FINANCIAL};
inline constexpr Habit truncates_or_ties_away{NPP_RND_ZERO, NPP_RND_FINANCIAL};
inline constexpr Habit ties_away_unscaled{NPP_RND_FINANCIAL};
inline constexpr Habit nan_is_lowest{NPP_RND_NEAR, NPP_RND_NEAR, true, true};
inline constexpr Habit nan_is_lowest_unscaled{NPP_RND_NEAR, NPP_RND_NEAR, true};

// Rounds by any mode without a branch, for integers narrower than Real.
template <class Real>
struct Bias {
  Real added, removed;

  static Bias of(NppRoundMode mode) {
    // From here on a Real holds no fraction.
    constexpr Real whole = 1 / std::numeric_limits<Real>::epsilon();
    if (mode == NPP_RND_NEAR) return {whole, whole};
    // A whole half would carry the number just below 0.5 up to 1.
    return {mode == NPP_RND_FINANCIAL ? std::nextafter(Real{0.5}, Real{0}) : 0, 0};
  }

  template <class Out>
  PIXMILL_SHARED Out round(Real value) const {
    const Real sign = std::signed_integral<Out> ? std::copysign(Real{1}, value) : 1;
    return truncate<Out>(std::fma(-sign, removed, std::fma(sign, added, value)));
  }
};

class Scaling {
 public:
  // From any of a rounding mode, a scale factor and a habit.
  template <class... Given>
  explicit Scaling(const Value<Given>&... given) {
    Habit habit;
    (take(given, habit), ...);
    mode_ = shift_ == 0 ? habit.unscaled : habit.scaled;
    const bool is_lowest = shift_ == 0 ? habit.nan_is_lowest_unscaled : habit.nan_is_lowest_scaled;
    in_place_of_nan_ = is_lowest ? -INFINITY : 0;
    double_ = scale_multiplier(shift_);
    float_ = static_cast<float>(scale_multiplier(clamped(shift_, -126, 126)));
    spare_bits_ = (1 << clamped(shift_ - 2, 0, 8)) - 1;
    float_bias_ = Bias<float>::of(mode_);
    double_bias_ = Bias<double>::of(mode_);
  }

  PIXMILL_SHARED NppRoundMode mode() const { return mode_; }
  PIXMILL_SHARED float scaled(float value) const { return value * float_; }
  PIXMILL_SHARED double scaled(double value) const { return value * double_; }

  // A fused kernel is compiled for one answer or the other.
  bool is_unscaled() const { return shift_ == 0; }
  PIXMILL_SHARED void assume_unscaled(bool is_so) {
    if (is_so) shift_ = 0, float_ = 1, double_ = 1;
    if (!is_so && shift_ == 0) __builtin_unreachable();
  }

  // By the mode or habit. A floating-point Out takes the value unscaled.
  template <class Out, class Wide>
  PIXMILL_SHARED Out to(Wide value) const {
    if constexpr (IsComplex<Out>) {
      return {to<Part<Out>>(value.re), to<Part<Out>>(value.im)};
    } else if constexpr (is_full_word<Wide>) {
      return to<Out>(fit_for<Out>(value));
    } else if constexpr (!std::integral<Out>) {
      return truncate<Out>(widen<std::conditional_t<std::integral<Wide>, float, Wide>>(value));
    } else if constexpr (is_long<Wide>) {
      return shifted<Out>(value, mode_);
    } else {
      return rounded<Out>(scaled(as_real(value)));
    }
  }

  // The same for an op that has neither, and so ties to even, in fewer steps.
  template <class Out, class Wide>
  PIXMILL_SHARED Out to_even(Wide value) const {
    if constexpr (IsComplex<Out>) {
      return {to_even<Part<Out>>(value.re), to_even<Part<Out>>(value.im)};
    } else if constexpr (is_full_word<Wide>) {
      return to_even<Out>(fit_for<Out>(value));
    } else if constexpr (!std::integral<Out>) {
      return to<Out>(value);
    } else if constexpr (is_long<Wide>) {
      return shifted<Out>(value, NPP_RND_NEAR);
    } else {
#if !defined(__CUDA_ARCH__) || defined(PIXMILL_FUSING)
      // Without a factor, a CPU's loop or a fused kernel can stay in narrow integers.
      if constexpr (std::same_as<Wide, int> && sizeof(Out) < sizeof(int)) {
        if (shift_ == 0) return saturate<Out>(value);
      }
#endif
      return round_to_even<Out>(scaled(as_real(value)));
    }
  }

  // The low 32 bits of the scaled value, with ties to even.
  PIXMILL_SHARED Npp32s low_bits(Npp64s value) const {
    if (shift_ < 0) return static_cast<Npp32s>(static_cast<Npp64u>(value) << lesser(-shift_, 32));
    return static_cast<Npp32s>(shifted_right(value, NPP_RND_NEAR));
  }

 private:
  template <class Wide>
  static constexpr bool is_long = std::same_as<Wide, Npp64s> || std::same_as<Wide, Npp128s>;

  void take(const Value<int>& factor, Habit& /*habit*/) {
    shift_ = clamped(factor.value, -128, 128);
  }
  static void take(const Value<Habit>& given, Habit& habit) {
    if (given.value.unscaled != NPP_RND_NEAR) habit = given.value;
    habit.nan_is_lowest_unscaled = given.value.nan_is_lowest_unscaled;
    habit.nan_is_lowest_scaled = given.value.nan_is_lowest_scaled;
  }
  static void take(const Value<NppRoundMode>& mode, Habit& habit) {
    const int code = mode.value;
    if (code < NPP_RND_NEAR || code > NPP_RND_ZERO) {
      fail(NPP_ROUND_MODE_NOT_SUPPORTED_ERROR, "%s = %d is no NppRoundMode", mode.name, code);
    }
    habit.unscaled = habit.scaled = mode.value;
  }

  template <class Wide>
  PIXMILL_SHARED static auto as_real(Wide value) {
    return widen<std::conditional_t<std::same_as<Wide, int>, float, Wide>>(value);
  }

  // Bits below a quarter of the result's unit count only by whether any is set. With them folded
  // into one, a float holds every value that does not saturate 16 bits.
  template <class Out, class Integer>
  PIXMILL_SHARED auto fit_for(FullWord<Integer> word) const {
    if constexpr (std::integral<Out> && sizeof(Out) < sizeof(int)) {
      const auto spare = static_cast<Integer>(spare_bits_);
      return static_cast<float>((word.value | ((word.value & spare) + spare)) & ~spare);
    } else {
      return Npp64s{word.value};
    }
  }

  template <class Out, class Real>
  PIXMILL_SHARED Out rounded(Real value) const {
    // As a branch, this would keep the GPU from working on several elements at once.
    if constexpr (std::signed_integral<Out>) value = std::isnan(value) ? in_place_of_nan_ : value;
    if constexpr (sizeof(Out) < sizeof(Real) && std::same_as<Real, float>) {
      return float_bias_.round<Out>(value);
    } else if constexpr (sizeof(Out) < sizeof(Real)) {
      return double_bias_.round<Out>(value);
    } else {
      if (mode_ == NPP_RND_ZERO) return truncate<Out>(value);
      return truncate<Out>(mode_ == NPP_RND_NEAR ? std::rint(value) : std::round(value));
    }
  }

  // Wide has at least twice Out's bits.
  template <class Out, class Wide>
  PIXMILL_SHARED Out shifted(Wide value, NppRoundMode mode) const {
    const auto saturated = [](Wide wide) {
      return static_cast<Out>(clamped<Wide>(wide, lowest<Out>, highest<Out>));
    };
    if (shift_ == 0) return saturated(value);
    if (shift_ > 0) return saturated(shifted_right(value, mode));
    const int left = lesser<int>(-shift_, 8 * sizeof(Out));
    Wide held = saturated(value);
    // Shifted by all its bits, an unsigned value could reach Wide's sign.
    if constexpr (std::unsigned_integral<Out>)
      held = lesser(held, (Wide{highest<Out>} >> left) + 1);
    return saturated(held << left);
  }

  template <class Wide>
  PIXMILL_SHARED Wide shifted_right(Wide value, NppRoundMode mode) const {
    using Bits = std::conditional_t<sizeof(Wide) == 8, Npp64u, Npp128u>;
    constexpr int most = 8 * sizeof(Wide) - 1;
    const int shift = lesser(shift_, most);
    const Bits mask = (Bits{1} << shift) - 1;
    const Wide floor = value >> shift;
    // It rises from the floor if the bits shifted out, with a nudge, pass a limit.
    const Bits limit = mode == NPP_RND_ZERO ? mask : mask / 2 + 1;
    const Bits nudge = mode == NPP_RND_NEAR        ? floor & 1
                       : mode == NPP_RND_FINANCIAL ? value > 0
                       : value < 0                 ? mask
                                                   : 0;
    return shift_ > most ? 0 : floor + ((value & mask) + nudge > limit ? 1 : 0);
  }

  int shift_ = 0;
  int spare_bits_;
  NppRoundMode mode_;
  float in_place_of_nan_;
  float float_;
  double double_;
  Bias<float> float_bias_;
  Bias<double> double_bias_;
};

}  // namespace pixmill

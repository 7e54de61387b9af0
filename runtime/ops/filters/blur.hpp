// Separable smoothing: Gauss, box and low pass.
#pragma once

#include <bit>

#include "core/scratch.hpp"
#include "ops/filters/line_op.hpp"
#include "ops/filters/normaliser.hpp"
#include "ops/filters/profile.hpp"

namespace pixmill {

enum class Smoothing { gauss, low_pass };
inline constexpr Smoothing gauss = Smoothing::gauss;
inline constexpr Smoothing low_pass = Smoothing::low_pass;

inline int bell_radius(Value<double> sigma) {
  constexpr int deviations = 4;
  constexpr int widest = Aperture::longest_side / 2 / deviations;
  if (!(sigma.value >= 0 && sigma.value <= widest)) {
    fail(NPP_SIZE_ERROR, "%s = %g is not from 0 to %d", sigma.name, sigma.value, widest);
  }
  return static_cast<int>(std::lround(deviations * sigma.value));
}

template <class T>
class Blur : public LineOp<T, T> {
  using LineOp<T, T>::window_;

 public:
  using Sum = std::conditional_t<std::same_as<T, double>, double, float>;
  static constexpr bool has_small_squares = true;

  Blur(Value<int> taps, Pointer<const float> weights)
      : LineOp<T, T>(Aperture::centred(taps)), profile_(weights.data) {}

  Blur(Value<NppiMaskSize> size, Value<Smoothing> kind)
      : LineOp<T, T>(Aperture::centred(side_of(size, kind.value == gauss ? 15 : 5))) {
    if (kind.value == low_pass) {
      normaliser_ = Normaliser::rounding(window_.pixels());
      return;
    }
    const int radius = window_.size.width / 2;
    profile_ = Profile::bell(radius, 0.6 + 0.4 * radius);
    // Rounding errors would otherwise truncate some flat areas to one less.
    if (std::integral<T>) normaliser_.factor = 1 + 0x1p-20F;
  }

  // A box. Its running sums need no scratch.
  Blur(Value<NppiSize> size, Value<NppiPoint> anchor, Pointer<Npp8u> /*scratch*/ = {"", nullptr})
      : LineOp<T, T>(Aperture::anchored(size, NPP_MASK_SIZE_ERROR, anchor, NPP_ANCHOR_ERROR)),
        is_box_(true) {
    const auto pixels = static_cast<Npp32u>(window_.pixels());
    // Half a step makes the truncated product the exact quotient, for the small squares.
    normaliser_ = {1.0F / static_cast<float>(pixels), 0.5F / static_cast<float>(pixels)};
    shift_ = 31 + std::bit_width(pixels - 1);
    multiplier_ = static_cast<Npp32u>((Npp64u{1} << shift_) / pixels + 1);
  }

  // Any of those, rounded as the caller asks.
  template <class... Operands>
  explicit Blur(Value<PixmillRounding> rounding, const Operands&... operands) : Blur(operands...) {
    if (!is_to_nearest(rounding)) return;
    if (!is_box_) {
      normaliser_ = {1, 0.5F};
      return;
    }
    half_ = window_.pixels() / 2;
    normaliser_.nudge = (static_cast<float>(half_) + 0.5F) / static_cast<float>(window_.pixels());
    addend_ = Npp64u{multiplier_} * half_;
  }

  // A bell curve that ends where SciPy's does, rounded to nearest.
  explicit Blur(Value<double> sigma)
      : LineOp<T, T>(Aperture::centred(2 * bell_radius(sigma) + 1)),
        profile_(Profile::bell(window_.size.width / 2, sigma.value)),
        normaliser_{1, 0.5F} {}

  template <class Team, class Body>
  PIXMILL_SHARED void with_sum_type(Team /*team*/, Body body) const {
    if constexpr (std::integral<T>) {
      if (is_box_) return this->with_count_type(body);
    }
    body(Sum{});
  }

  PIXMILL_SHARED Sum weight(int i) const { return profile_[i]; }

  PIXMILL_SHARED Sum level(Sum sum) const {
    if constexpr (std::same_as<T, double>)
      return sum / window_.pixels();
    else
      return normaliser_.level<T>(sum);
  }

  PIXMILL_SHARED int level(int sum) const {
    const auto size = static_cast<Npp32u>(std::signed_integral<T> && sum < 0 ? -sum : sum);
    const auto mean = static_cast<int>((Npp64u{size} * multiplier_ + addend_) >> shift_);
    return std::signed_integral<T> && sum < 0 ? -mean : mean;
  }

  // The CPU's sum of a box of 257 bytes at most, whose mean a float gives exactly.
  int level(Npp16u sum) const { return static_cast<int>(level(static_cast<float>(sum))); }

  PIXMILL_SHARED int level(Npp64s sum) const {
    return quotient(sum < 0 ? sum - half_ : sum + half_, window_.pixels());
  }

 private:
  PIXMILL_SELDOM static int quotient(Npp64s a, int b) { return static_cast<int>(a / b); }

  Profile profile_;
  Normaliser normaliser_;
  bool is_box_ = false;
  // A 31-bit number times this, and shifted, is its quotient by the window's area.
  Npp32u multiplier_ = 0;
  int shift_ = 0;
  // To round a box to nearest: half its area, and that times the multiplier.
  int half_ = 0;
  Npp64u addend_ = 0;
};

inline void box_scratch(const Roi& /*roi*/, Value<int> channels, Pointer<int> bytes) {
  if (channels.value != 1 && channels.value != 3 && channels.value != 4) {
    fail(NPP_BAD_ARGUMENT_ERROR, "%s = %d is not 1, 3 or 4", channels.name, channels.value);
  }
  *bytes.data = token_scratch_bytes;
}

}  // namespace pixmill

// A convolution's taps: the caller's, which lie in the stream's memory, or a fixed filter's.
#pragma once

#include <algorithm>

#include "core/aperture.hpp"
#include "core/convention.hpp"
#include "core/status.hpp"
#include "ops/filters/fixed_masks.hpp"
#include "ops/filters/normaliser.hpp"

namespace pixmill {

// `Real` is the type of a caller's taps, unless those are integers.
template <class Real>
class Mask {
 public:
  Aperture window;
  Normaliser normaliser;
  bool stops_at_roi = false;  // and repeats its edge

  template <class Tap>
  Mask(Pointer<const Tap> taps, Value<NppiSize> size, Value<NppiPoint> anchor,
       Value<Npp32s> divisor = {"", 1})
      : Mask(taps.data, divisor) {
    window = Aperture::anchored(size, bad_window, anchor, bad_window).turned();
    const auto [width, height] = size.value;
    stops_at_roi = follows(convention::small_masks_stop_at_roi) && width == height &&
                   (width == 3 || width == 5);
  }

  Mask(Pointer<const Npp32s> taps, Value<int> size, Value<int> anchor, Value<Npp32s> divisor,
       Value<Along> along)
      : Mask(taps.data, divisor) {
    window = Aperture::anchored(size, bad_window, anchor, bad_window, along.value).turned();
  }

  Mask(Pointer<const Real> taps, Value<int> size, Value<int> anchor, Value<Along> along)
      : Mask(taps.data, {"", 1}) {
    window = Aperture::anchored(size, bad_window, anchor, bad_window, along.value).turned();
    stops_at_roi = follows(convention::short_lines_stop_at_roi) &&
                   (size.value == 3 || size.value == 5 || size.value == 7);
  }

  explicit Mask(Value<FixedMask> fixed) : Mask({"", NPP_MASK_SIZE_3_X_3}, fixed) {}

  Mask(Value<NppiMaskSize> size, Value<FixedMask> fixed)
      : window(Aperture::centred(side_of(size, 5))) {
    const FixedMask& mask = fixed.value;
    std::copy_n(window.size.width == 3 ? mask.small.data() : mask.large.data(), window.pixels(),
                fixed_);
    if (mask.divisor != 1) normaliser = Normaliser::rounding(mask.divisor);
  }

  // Of the window's pixel `index`, in row order.
  template <class Sum>
  PIXMILL_SHARED Sum weight(int index) const {
    const int turned = window.pixels() - 1 - index;
    if (integers_ != nullptr) return static_cast<Sum>(integers_[turned]);
    return reals_ != nullptr ? static_cast<Sum>(reals_[turned]) : static_cast<Sum>(fixed_[index]);
  }

  // A fixed mask's zeros are gaps, through which no NaN or infinity spreads.
  PIXMILL_SHARED bool has_gap(int index) const {
    return integers_ == nullptr && reals_ == nullptr && fixed_[index] == 0;
  }

  // Null for a caller's.
  const Npp8s* fixed_taps() const {
    return integers_ == nullptr && reals_ == nullptr ? fixed_ : nullptr;
  }
  bool has_integer_taps() const { return integers_ != nullptr; }

  // The sum of the magnitudes of a caller's integer taps, else 0. It is exact up to 2^24.
  template <class Team>
  PIXMILL_SHARED Npp32u gain(Team team) const {
    if (integers_ == nullptr) return 0;
    constexpr Npp32u most = 1 << 24;
    Npp32u gain = 0;
    PIXMILL_ROLLED
    for (int i = team.rank(); i < window.pixels(); i += team.size()) {
      const auto tap = static_cast<Npp32u>(integers_[i]);
      gain = lesser(gain + lesser(tap, 0 - tap), most);
    }
    return team.small_sum(gain);
  }

 private:
  static constexpr NppStatus bad_window = NPP_OUT_OFF_RANGE_ERROR;

  template <class Tap>
  Mask(const Tap* taps, Value<Npp32s> divisor) : window{} {
    if (divisor.value == 0) fail(NPP_DIVISOR_ERROR, "%s = 0", divisor.name);
    normaliser.factor = 1.0F / static_cast<float>(divisor.value);
    if constexpr (std::integral<Tap>)
      integers_ = taps;
    else
      reals_ = taps;
  }

  const Npp32s* integers_ = nullptr;
  const Real* reals_ = nullptr;
  Npp8s fixed_[25]{};
};

}  // namespace pixmill

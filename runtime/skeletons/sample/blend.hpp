// Weighted sums of pixels: first across each row, then down, and rounded once.
#pragma once

#include "core/half.hpp"
#include "core/rounding.hpp"
#include "core/view.hpp"
#include "skeletons/sample/interpolation.hpp"

namespace pixmill {

// How an element enters and leaves a weighted sum. The weights that meet it pass through gain().
template <class T>
struct Summand {
  using Sum =
      std::conditional_t<std::is_same_v<T, Npp64f> || std::is_same_v<T, Npp32s>, double, float>;

  PIXMILL_SHARED static Sum enter(T value) {
#ifdef __CUDA_ARCH__
    // The GPU converts to double at a quarter of the speed at which it subtracts.
    if constexpr (std::is_same_v<T, Npp32s>)
      return __hiloint2double(0x43300000, value ^ lowest<int>) - (0x1p52 + 0x1p31);
#endif
    return widen_as_int<Sum>(value);
  }
  template <class Weight>
  PIXMILL_SHARED static Weight gain(Weight weight) {
    return weight;
  }

  template <bool MayOvershoot>
  PIXMILL_SHARED static T leave(Sum sum) {
    if constexpr (std::is_same_v<T, Npp32s>) {
      return truncate<T>(sum + std::copysign(0.5, sum));
    } else if constexpr (std::integral<T>) {
      return round_half_away<T>(sum);
    } else {
      // Where NPP saturates integers it also turns infinities into the largest finite values.
      return truncate<T>(MayOvershoot ? clamped(sum, lowest<Sum>, highest<Sum>) : sum);
    }
  }
};

#ifdef __CUDA_ARCH__
// An unsigned element's bits, read as a float, are its value times 2^-149, and the GPU multiplies
// such subnormals at full speed. So nothing is converted: weights carry 2^126, sums are 2^-23 of
// their worth, and every rounding is the same as without these factors.
template <std::unsigned_integral T>
struct Summand<T> {
  using Sum = float;

  __device__ static Sum enter(Npp32u value) { return __uint_as_float(value); }
  __device__ static float gain(float weight) { return weight * 0x1p126F; }

  template <bool MayOvershoot>
  __device__ static T leave(Sum sum) {
    const int value = __float_as_int(__fmul_rz(__fadd_rz(sum, 0x1p-24F), 0x1p-126F));
    const unsigned result = MayOvershoot ? between_zero_and_highest<T>(value) : value;
    __builtin_assume(result <= highest<T>);
    return static_cast<T>(result);
  }
};
#endif

// `Size` taps each way over pixels of `Channels` elements.
template <class T, int Channels, int Size>
struct Blend {
  using Sums = Pixel<typename Summand<T>::Sum, Channels>;

  template <class Elements>
  PIXMILL_SHARED static Sums enter(const Elements& pixel) {
    Sums sums;
    for (int c = 0; c < Channels; ++c) sums[c] = Summand<T>::enter(pixel[c]);
    return sums;
  }

  // `pixel_at(i)` gives what enter() made of tap i.
  template <class Weight, class PixelAt>
  PIXMILL_SHARED static Sums across(const Taps<Size, Weight>& taps, const PixelAt& pixel_at) {
    Sums run[Size];
    Weight weight[Size];
    for (int i = 0; i < Size; ++i) {
      run[i] = pixel_at(i);
      weight[i] = Summand<T>::gain(taps.weight[i]);
    }
    return weigh(weight, run);
  }

  template <class Weight>
  PIXMILL_SHARED static Pixel<T, Channels> down(const Taps<Size, Weight>& taps,
                                                const Sums (&rows)[Size]) {
    const Sums sums = weigh(taps.weight, rows);
    Pixel<T, Channels> pixel;
    for (int c = 0; c < Channels; ++c) pixel[c] = Summand<T>::template leave<(Size > 2)>(sums[c]);
    return pixel;
  }

 private:
  using Sum = typename Summand<T>::Sum;

  // Rounded weights do not quite add up to 1. Integers and halves are too coarse to show it.
  static constexpr bool guards_flat_runs = std::floating_point<T>;

  template <class Weight>
  PIXMILL_SHARED static Sums weigh(const Weight (&given)[Size], const Sums (&run)[Size]) {
    Sum weight[Size];
    for (int i = 0; i < Size; ++i) weight[i] = given[i];
    if constexpr (std::is_same_v<Sum, double>) {
      // A sum in double deserves weights that add up to 1 in double.
      constexpr int middle = Size / 2 - 1;
      weight[middle] = 1;
      for (int i = 0; i < Size; ++i) weight[middle] -= i == middle ? 0 : weight[i];
    }
    constexpr int lead = Size == Cubic::size ? 0 : 1;  // the product that NPP rounds by itself
    Sums sums;
    for (int c = 0; c < Channels; ++c) {
      sums[c] = weight[lead] * run[lead][c];
      for (int i = 0; i < Size; ++i) {
        if (i != lead) sums[c] = multiply_add<Sum>(weight[i], run[i][c], sums[c]);
      }
      if constexpr (guards_flat_runs) {
        bool is_flat = true;
        for (int i = 1; i < Size; ++i) is_flat &= run[i][c] == run[0][c];
        sums[c] = is_flat ? run[0][c] : sums[c];
      }
    }
    return sums;
  }
};

// One tap copies, so that every bit of a 32-bit integer or a NaN survives.
template <class T, int Channels>
struct Blend<T, Channels, 1> {
  using Sums = Pixel<T, Channels>;

  template <class Elements>
  PIXMILL_SHARED static Sums enter(const Elements& pixel) {
    Sums copy;
    for (int c = 0; c < Channels; ++c) copy[c] = static_cast<T>(pixel[c]);
    return copy;
  }

  template <class Weight, class PixelAt>
  PIXMILL_SHARED static Sums across(const Taps<1, Weight>& /*taps*/, const PixelAt& pixel_at) {
    return pixel_at(0);
  }

  template <class Weight>
  PIXMILL_SHARED static Sums down(const Taps<1, Weight>& /*taps*/, const Sums (&rows)[1]) {
    return rows[0];
  }
};

}  // namespace pixmill

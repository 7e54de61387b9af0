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
  using Sum = std::conditional_t<std::is_same_v<T, Npp64f>, double, float>;

  PIXMILL_SHARED static Sum enter(T value) { return widen<Sum>(value); }
  PIXMILL_SHARED static float gain(float weight) { return weight; }

  template <bool MayOvershoot>
  PIXMILL_SHARED static T leave(Sum sum) {
    if constexpr (std::integral<T>) {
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
    const unsigned result = MayOvershoot ? __vimin_s32_relu(value, highest<T>) : value;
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
  template <class PixelAt>
  PIXMILL_SHARED static Sums across(const Taps<Size>& taps, const PixelAt& pixel_at) {
    Sums run[Size];
    float weight[Size];
    for (int i = 0; i < Size; ++i) {
      run[i] = pixel_at(i);
      weight[i] = Summand<T>::gain(taps.weight[i]);
    }
    return weigh(weight, run);
  }

  PIXMILL_SHARED static Pixel<T, Channels> down(const Taps<Size>& taps, const Sums (&rows)[Size]) {
    const Sums sums = weigh(taps.weight, rows);
    Pixel<T, Channels> pixel;
    for (int c = 0; c < Channels; ++c) pixel[c] = Summand<T>::template leave<(Size > 2)>(sums[c]);
    return pixel;
  }

 private:
  PIXMILL_SHARED static Sums weigh(const float (&weight)[Size], const Sums (&run)[Size]) {
    using Sum = typename Summand<T>::Sum;
    constexpr int lead = Size == Cubic::size ? 0 : 1;  // the product that NPP rounds by itself
    Sums sums;
    for (int c = 0; c < Channels; ++c) {
      sums[c] = weight[lead] * run[lead][c];
      for (int i = 0; i < Size; ++i) {
        if (i != lead) sums[c] = multiply_add<Sum>(weight[i], run[i][c], sums[c]);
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

  template <class PixelAt>
  PIXMILL_SHARED static Sums across(const Taps<1>& /*taps*/, const PixelAt& pixel_at) {
    return pixel_at(0);
  }

  PIXMILL_SHARED static Sums down(const Taps<1>& /*taps*/, const Sums (&rows)[1]) {
    return rows[0];
  }
};

}  // namespace pixmill

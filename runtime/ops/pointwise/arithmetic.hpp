// Ops on two images. As in NPP, the second is the one that is subtracted from or divided.
#pragma once

#include "core/scaling.hpp"

namespace pixmill {

template <class A, class B, class Out>
struct Add : Scaling {
  using Scaling::Scaling;
  PIXMILL_SHARED Out operator()(A a, B b) const {
    return to_even<Out>(widen<WideSum<A, B>>(a) + widen<WideSum<A, B>>(b));
  }
};

template <class A, class B, class Out>
struct Sub : Scaling {
  using Scaling::Scaling;
  PIXMILL_SHARED Out operator()(A a, B b) const {
    return to_even<Out>(widen<WideSum<A, B>>(b) - widen<WideSum<A, B>>(a));
  }
};

template <class A, class B, class Out>
struct Mul : Scaling {
  using Scaling::Scaling;
  PIXMILL_SHARED Out operator()(A a, B b) const {
    if constexpr (std::floating_point<Out>) {
      return widen<Out>(a) * widen<Out>(b);
    } else {
      return to_even<Out>(product_to_scale(a, b));
    }
  }
};

struct MulLow : Scaling {
  using Scaling::Scaling;
  PIXMILL_SHARED Npp32s operator()(Npp32s a, Npp32s b) const { return low_bits(Npp64s{a} * b); }
};

template <class T>
struct MulScale {
  PIXMILL_SHARED T operator()(T a, T b) const {
#ifdef __CUDA_ARCH__
    // The same in the top byte of one product, since a constant takes its factor only once.
    if constexpr (sizeof(T) == 1) return static_cast<T>(a * (b * 0x10102U) >> 24);
#endif
    return static_cast<T>(Npp32u{a} * b / highest<T>);
  }
};

// `half / divisor`, to be rounded to a half. The GPU's own division is slow at zeros and
// infinities.
template <class Divisor>
PIXMILL_SHARED float quotient_of_half(Npp16f half, Divisor divisor) {
  const float a = widen<float>(half);
  float b = widen<float>(divisor);
#ifdef __CUDA_ARCH__
  // Past these limits every quotient is a half's zero or infinity.
  if (std::same_as<Divisor, float> && b != 0 && std::isfinite(b))
    b = std::copysign(clamped(std::fabs(b), 0x1p-60F, 0x1p60F), b);
  float inverse;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(b));
  // The plain product is right where divide() is not: at zeros, infinities and NaN.
  const float quotient = divide(a, b);
  return std::fabs(quotient) > 0 ? quotient : a * inverse;
#else
  return a / b;
#endif
}

struct ZeroOverZero {
  Npp8u value;
};

inline constexpr ZeroOverZero zero_over_zero_is_255{255};

template <class A, class B, class Out>
class Div {
 public:
  template <class... Given>
  explicit Div(const Given&... given) : scaling_(given...) {}
  Div(Value<int> scale, Value<ZeroOverZero> zero) : scaling_(scale), zero_(zero.value.value) {}
  Div(Value<NppRoundMode> mode, Value<int> scale, Value<ZeroOverZero> zero)
      : scaling_(mode, scale), zero_(zero.value.value) {}

  PIXMILL_SHARED Out operator()(A a, B b) const {
    using Real = WideFloat<A, B>;
    if constexpr (std::integral<Out> && std::same_as<Real, float>) {
      // This changes only a zero divisor, whose quotient then saturates at any useful scale.
      const float divisor = widen_as_int<float>(a) + 0x1p-100F;
      const Out quotient = scaling_.to<Out>(divide(widen_as_int<float>(b), divisor));
      return sizeof(Out) == 1 && (a | b) == 0 ? zero_ : quotient;
    } else if constexpr (std::integral<Out> && std::integral<A> && std::integral<B>) {
      const Real quotient = divide(widen<Real>(b), widen<Real>(a));
      return scaling_.to<Out>(a != 0 ? quotient : widen<Real>(b) * INFINITY);
    } else if constexpr (std::same_as<B, Npp16f> && std::same_as<Out, Npp16f> &&
                         std::same_as<Real, float>) {
      return scaling_.to<Out>(quotient_of_half(b, a));
    } else if constexpr (IsComplex<Out> && std::integral<Part<Out>>) {
      const Real above = widen<Real>(b).times_conjugate(widen<Real>(a));
      const auto norm = widen<Real>(a).norm();
      return scaling_.to<Out>(Real{divide(above.re, norm), divide(above.im, norm)});
    } else {
      return scaling_.to<Out>(widen<Real>(b) / widen<Real>(a));
    }
  }

 private:
  Scaling scaling_;
  Npp8u zero_ = 0;
};

}  // namespace pixmill

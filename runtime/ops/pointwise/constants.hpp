// Arithmetic on an image of T and constants of C.
#pragma once

#include "ops/pointwise/arithmetic.hpp"
#include "ops/pointwise/with_constant.hpp"

namespace pixmill {

template <class T, class C>
using AddC = WithConstant<Add<T, C, T>>;
template <class T, class C>
using SubC = WithConstant<Swapped<Sub<C, T, T>>>;
template <class T>
using SubCRev = WithConstant<Sub<T, T, T>>;
template <class T, class C>
using MulC = WithConstant<Swapped<Mul<C, T, T>>>;
template <class T>
using MulCScale = WithConstant<MulScale<T>>;
template <class T, class C>
using DivC = WithConstant<Swapped<Div<C, T, T>>>;
template <class T>
using DivCRev = WithConstant<Div<T, T, T>>;

// A floating-point product, made whole before it is scaled.
template <class A, class B, class Out>
struct WholeProduct : Scaling {
  using Scaling::Scaling;
  PIXMILL_SHARED Out operator()(A a, B b) const {
    return to_even<Out>(std::round(widen<B>(a) * b));
  }
};

template <class T, class C, class Out>
using WholeMulC = WithConstant<WholeProduct<T, C, Out>>;

// (value − offset) / divisor. Floats multiply by the inverse.
template <class T>
class Normalize {
  using Wide = std::conditional_t<std::integral<Part<T>>, WideSum<T>, WideFloat<T>>;

 public:
  template <class Divisor, class... Rest>
  Normalize(Value<T> offset, Value<Divisor> divisor, const Rest&... rest)
      : scaling_(rest...), offset_(widen<Wide>(offset.value)), factor_(divisor.value) {
    if (std::floating_point<Divisor>) factor_ = 1 / factor_;
  }

  PIXMILL_SHARED T operator()(T value) const {
    const Wide shifted = widen<Wide>(value) - offset_;
    if constexpr (IsComplex<T>) {
      return {finish(shifted.re), finish(shifted.im)};
    } else {
      return finish(shifted);
    }
  }

 private:
  PIXMILL_SHARED Part<T> finish(Part<Wide> shifted) const {
    if constexpr (std::same_as<T, Npp16sc>) {
      const float whole = std::trunc(widen<float>(shifted) / factor_);
      return truncate<Npp16s>(std::floor(scaling_.scaled(whole) + 0.5F));
    } else if constexpr (std::integral<T>) {
      return scaling_.to<T>(widen<float>(shifted) / factor_);
    } else {
      return shifted * factor_;
    }
  }

  Scaling scaling_;
  Wide offset_;
  WideFloat<Part<T>> factor_;
};

}  // namespace pixmill

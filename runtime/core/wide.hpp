// The types that arithmetic on pixels is done in, real or complex.
#pragma once

#include <bit>
#include <tuple>

#include "core/half.hpp"

namespace pixmill {

template <class T>
concept IsComplex = requires(T value) { value.im; };

template <class T>
struct PartOf {
  using Type = T;
};

template <IsComplex T>
struct PartOf<T> {
  using Type = decltype(T::re);
};

// Npp16s for Npp16sc and for itself.
template <class T>
using Part = typename PartOf<T>::Type;

template <class T>
struct Complex {
  T re, im;

  PIXMILL_SHARED T norm() const { return multiply_add(re, re, im * im); }

  PIXMILL_SHARED Complex operator+(Complex b) const { return {re + b.re, im + b.im}; }
  PIXMILL_SHARED Complex operator-(Complex b) const { return {re - b.re, im - b.im}; }
  PIXMILL_SHARED Complex operator*(Complex b) const {
    return {multiply_add(re, b.re, -(im * b.im)), multiply_add(re, b.im, im * b.re)};
  }
  PIXMILL_SHARED Complex operator/(Complex b) const {
    return {multiply_add(b.re, re, b.im * im) / b.norm(),
            multiply_add(b.re, im, -(b.im * re)) / b.norm()};
  }
};

template <IsComplex To, class From>
PIXMILL_SHARED To widen(From value) {
  if constexpr (IsComplex<From>) {
    return {widen<Part<To>>(value.re), widen<Part<To>>(value.im)};
  } else {
    return {widen<Part<To>>(value), 0};
  }
}

// `ForIntegers` has a type for parts of 1, 2, 4 and 8 bytes. Floats stay floats.
template <class A, class B, class... ForIntegers>
class WideOf {
  static constexpr std::size_t bytes = greater(sizeof(Part<A>), sizeof(Part<B>));
  using Real =
      std::conditional_t<std::integral<Part<A>> && std::integral<Part<B>>,
                         std::tuple_element_t<std::countr_zero(bytes), std::tuple<ForIntegers...>>,
                         std::conditional_t<bytes == 8, double, float>>;

 public:
  using Type = std::conditional_t<IsComplex<A> || IsComplex<B>, Complex<Real>, Real>;
};

// For integers these two are exact, and an int is small enough for a float to hold.
template <class A, class B = A>
using WideSum = typename WideOf<A, B, int, int, double, Npp128s>::Type;
template <class A, class B = A>
using WideProduct = typename WideOf<A, B, int, double,
                                    std::conditional_t<IsComplex<A>, Npp128s, Npp64s>, void>::Type;

template <class A, class B = A>
using WideFloat = typename WideOf<A, B, float, float, double, double>::Type;

}  // namespace pixmill

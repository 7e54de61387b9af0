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
    const T real = multiply_add(re, b.re, -(im * b.im));
    if constexpr (std::integral<T>) {
      // Only 2^63 overflows, and one less scales and rounds as it would.
      const auto wrapped =
          static_cast<T>(static_cast<Npp64u>(re * b.im) + static_cast<Npp64u>(im * b.re));
      return {real, wrapped == lowest<T> ? highest<T> : wrapped};
    } else {
      return {real, multiply_add(re, b.im, im * b.re)};
    }
  }
  PIXMILL_SHARED Complex times_conjugate(Complex b) const {
    return {multiply_add(b.re, re, b.im * im), multiply_add(b.re, im, -(b.im * re))};
  }
  PIXMILL_SHARED Complex operator/(Complex b) const {
    const Complex above = times_conjugate(b);
    return {above.re / b.norm(), above.im / b.norm()};
  }
};

template <IsComplex To, class From>
PIXMILL_SHARED To widen(From value) {
  if constexpr (IsComplex<From>) {
    return {widen_as_int<Part<To>>(value.re), widen_as_int<Part<To>>(value.im)};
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
using WideSum = typename WideOf<A, B, int, int, Npp64s, Npp128s>::Type;
template <class A, class B = A>
using WideProduct = typename WideOf<A, B, int, double, Npp64s, void>::Type;

template <class A, class B = A>
using WideFloat = typename WideOf<A, B, float, float, double, double>::Type;

template <class A, class B>
PIXMILL_SHARED WideProduct<A, B> product(A a, B b) {
  return widen<WideProduct<A, B>>(a) * widen<WideProduct<A, B>>(b);
}

// An integer that may need all of its 32 bits, so that a float cannot hold it.
template <class Integer>
struct FullWord {
  Integer value;
};

template <class T>
inline constexpr bool is_full_word = false;
template <class Integer>
inline constexpr bool is_full_word<FullWord<Integer>> = true;

// The same product for Scaling, without the doubles that most GPUs are slow at.
template <class A, class B>
PIXMILL_SHARED auto product_to_scale(A a, B b) {
  constexpr bool are_whole = std::integral<Part<A>> && std::integral<Part<B>>;
  if constexpr (!are_whole || !std::same_as<Part<WideProduct<A, B>>, double> ||
                IsComplex<A> != IsComplex<B>) {
    return product(a, b);
  } else if constexpr (IsComplex<A>) {
    // Only 2^31 overflows, and one less scales and rounds as it would.
    const auto im = static_cast<int>(static_cast<Npp32u>(a.re * b.im) + a.im * b.re);
    return Complex<FullWord<int>>{{a.re * b.re - a.im * b.im},
                                  {im == lowest<int> ? highest<int> : im}};
  } else {
    using Whole =
        std::conditional_t<std::unsigned_integral<A> && std::unsigned_integral<B>, Npp32u, int>;
    return FullWord<Whole>{Whole{a} * b};
  }
}

}  // namespace pixmill

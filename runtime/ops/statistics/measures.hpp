// Sums, norms, errors and dot products: each is the sum or the peak of a term of one or two pixels.
// Terms of integers are exact, and so are their sums. All else is in double.
#pragma once

#include <cstdlib>

#include "ops/statistics/totals.hpp"

namespace pixmill {
namespace reduction {

// Holds a sum of integers that have `Bytes` bytes.
template <std::size_t Bytes>
using Exact = std::conditional_t<Bytes <= 2, int, std::conditional_t<Bytes <= 4, Npp64s, Npp128s>>;

template <class T>
using Linear = std::conditional_t<std::integral<T>, Exact<sizeof(T)>, double>;

template <class T>
PIXMILL_SHARED Linear<T> distance(T a, T b) {
  if constexpr (std::floating_point<T>) {
    return std::fabs(double{a} - double{b});
  } else if constexpr (sizeof(T) <= 2) {
    return std::abs(a - b);
  } else {
    using Bits = std::make_unsigned_t<T>;
    return static_cast<Bits>(greater(a, b)) - static_cast<Bits>(lesser(a, b));
  }
}

// The same in the fewest bits, from which it is quickest to become a double.
template <class T>
PIXMILL_SHARED auto short_distance(T a, T b) {
  using Whole = std::conditional_t<sizeof(T) <= 4, Npp32u, Npp64u>;
  return static_cast<std::conditional_t<std::integral<T>, Whole, double>>(distance(a, b));
}

template <IsComplex T>
PIXMILL_SHARED double squared_distance(T a, T b) {
  const auto re = short_distance(a.re, b.re);
  const auto im = short_distance(a.im, b.im);
  if constexpr (sizeof(Part<T>) == 2) {
    return static_cast<double>(Npp64u{re} * re + Npp64u{im} * im);
  } else {
    return Complex<double>{static_cast<double>(re), static_cast<double>(im)}.norm();
  }
}

template <class A, class B>
PIXMILL_SHARED auto exact_product(A a, B b) {
  using Term = Exact<sizeof(A) + sizeof(B)>;
  if constexpr (std::floating_point<A>) {
    return double{a} * b;
  } else if constexpr (sizeof(Term) <= 8) {
    return Term{a} * b;
  } else {
    return Term{std::conditional_t<std::signed_integral<A>, Npp64s, Npp64u>{a} * b};
  }
}

// `a / b` in double, for b above 0. Whole numbers need fewer steps than the GPU's division takes,
// and no branch.
PIXMILL_SHARED double whole_quotient(Npp32u whole_a, Npp32u whole_b) {
  const double b = whole_b;
#ifdef __CUDA_ARCH__
  // Conversions are slow, and just above 2^52 a double's low bits are a whole number.
  const double a = __hiloint2double(0x43300000, static_cast<int>(whole_a)) - 0x1p52;
  double inverse;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(inverse) : "d"(b));
  const double error = std::fma(-b, inverse, 1.0);
  inverse = std::fma(std::fma(error, error, error), inverse, inverse);
  const double estimate = a * inverse;
  return std::fma(std::fma(-b, estimate, a), inverse, estimate);
#else
  return whole_a / b;
#endif
}

struct Plain {
  template <class T>
  PIXMILL_SHARED static Linear<T> of(T a) {
    return a;
  }
};

// With one value, these two measure from zero.
struct Distance : NormTerm {
  template <class T>
  PIXMILL_SHARED static auto of(T a, T b = {}) {
    if constexpr (IsComplex<T>) {
      return std::sqrt(squared_distance(a, b));
    } else {
      return distance(a, b);
    }
  }
};

struct SquaredDistance : NormTerm {
  template <class T>
  PIXMILL_SHARED static auto of(T a, T b = {}) {
    if constexpr (IsComplex<T>) {
      return squared_distance(a, b);
    } else {
      const Linear<T> difference = Linear<T>{a} - b;
      using Term = std::conditional_t<std::integral<T>, Exact<2 * sizeof(T)>, double>;
      return Term{difference} * difference;
    }
  }
};

struct SquaredRelativeDistance : PooledTerm {
  template <IsComplex T>
  PIXMILL_SHARED static double of(T a, T b) {
    const double size = greater(squared_distance(a, {}), squared_distance(b, {}));
    const double error = squared_distance(a, b);
    return error == 0 ? 0 : error / size;
  }
};

struct RelativeDistance : PooledTerm {
  template <class T>
  PIXMILL_SHARED static double of(T a, T b) {
    if constexpr (IsComplex<T>) {
      return std::sqrt(SquaredRelativeDistance::of(a, b));
    } else {
      const auto size = greater(short_distance(a, {}), short_distance(b, {}));
      const auto error = short_distance(a, b);
      if constexpr (std::integral<T> && sizeof(T) <= 4) {
        return whole_quotient(error, greater(size, 1U));
      } else {
        return error == 0 ? 0 : static_cast<double>(error) / static_cast<double>(size);
      }
    }
  }
};

struct Product {
  template <class A, class B>
  PIXMILL_SHARED static auto of(A a, B b) {
    if constexpr (!IsComplex<B>) {
      return exact_product(a, b);
    } else if constexpr (!IsComplex<A>) {
      return pair(exact_product(a, b.re), exact_product(a, b.im));
    } else if constexpr (std::floating_point<Part<A>>) {
      return widen<Complex<double>>(a) * widen<Complex<double>>(b);
    } else {
      return pair(exact_product(a.re, b.re) - exact_product(a.im, b.im),
                  exact_product(a.re, b.im) + exact_product(a.im, b.re));
    }
  }

 private:
  template <class T>
  PIXMILL_SHARED static Complex<T> pair(T re, T im) {
    return {re, im};
  }
};

}  // namespace reduction

template <class T>
using SumOfValues = reduction::Measure<reduction::Sum, reduction::Plain, T>;
template <class A, class B>
using SumOfProducts = reduction::Measure<reduction::Sum, reduction::Product, A, B>;

// Of one source from zero, or between two.
template <class... T>
using PeakOfDistances = reduction::Measure<reduction::Peak, reduction::Distance, T...>;
template <class... T>
using SumOfDistances = reduction::Measure<reduction::Sum, reduction::Distance, T...>;
template <class... T>
using PeakOfSquares = reduction::Measure<reduction::Peak, reduction::SquaredDistance, T...>;
template <class... T>
using SumOfSquares = reduction::Measure<reduction::Sum, reduction::SquaredDistance, T...>;

template <class T>
using PeakOfRelativeErrors = reduction::Measure<reduction::Peak, reduction::RelativeDistance, T, T>;
template <class T>
using PeakOfRelativeSquares =
    reduction::Measure<reduction::Peak, reduction::SquaredRelativeDistance, T, T>;
template <class T>
using SumOfRelativeErrors = reduction::Measure<reduction::Sum, reduction::RelativeDistance, T, T>;

template <class T>
using RelativeNormInf = reduction::Ratio<reduction::Peak, reduction::Distance, T>;
template <class T>
using RelativeNormL1 = reduction::Ratio<reduction::Sum, reduction::Distance, T>;
template <class T>
using RelativeNormL2 = reduction::Ratio<reduction::Sum, reduction::SquaredDistance, T>;

}  // namespace pixmill

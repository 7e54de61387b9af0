// Powers, roots, logarithms and their kin.
#pragma once

#include "core/elementary.hpp"
#include "core/scaling.hpp"

namespace pixmill {

template <class T>
struct Sqr : Scaling {
  using Scaling::Scaling;
  PIXMILL_SHARED T operator()(T value) const { return to_even<T>(product_to_scale(value, value)); }
};

// `Function::of` in floating point, scaled and rounded. Bytes go through a table.
template <class Function, class In, class Out, class Real = WideFloat<In, Out>>
struct Evaluate : Scaling {
  using Scaling::Scaling;

  PIXMILL_SHARED Out operator()(In value) const {
    if constexpr (requires { Function::of_short(value); } && std::same_as<Real, float>) {
      return to<Out>(Function::of_short(value));
    } else {
      return to<Out>(Function::of(widen<Real>(value)));
    }
  }

  static constexpr std::size_t table_bytes()
    requires std::same_as<In, Npp8u>
  {
    return 256;
  }

  template <class Team, class Body>
  PIXMILL_SHARED void with_table(std::byte* memory, Team team, Body body) const {
    auto* table = reinterpret_cast<Out*>(memory);
    for (int i = team.rank(); i < 256; i += team.size()) table[i] = (*this)(static_cast<In>(i));
    team.sync();
    body([table](In value) { return table[value]; });
  }
};

struct Sqrt {
  template <class F>
  PIXMILL_SHARED static F of(F x) {
    return std::sqrt(x);
  }

  // The same without the GPU's branch, which negative numbers and zero would take.
  template <class T>
    requires(sizeof(T) == 2)
  PIXMILL_SHARED static float of_short(T value) {
    const auto x = widen<float>(value);
#ifdef __CUDA_ARCH__
    float inverse;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(x));
    const float estimate = x * inverse;
    const float root = std::fma(std::fma(-estimate, estimate, x), inverse / 2, estimate);
    return x == 0 || (!std::integral<T> && x == INFINITY) ? x : root;
#else
    return std::sqrt(x);
#endif
  }

  template <class F>
  PIXMILL_SHARED static Complex<F> of(Complex<F> z) {
    const F size = std::sqrt(z.norm());
    const F im = std::sqrt((size - z.re) / 2);
    return {std::sqrt((size + z.re) / 2), z.im < 0 ? -im : im};
  }
};

struct Cubrt {
  PIXMILL_SHARED static float of(float x) { return elementary::cbrt(x); }
};

struct Exp {
  template <class F>
  PIXMILL_SHARED static F of(F x) {
    return clamped(elementary::exp(x), std::numeric_limits<F>::min(), highest<F>);
  }
};

struct Ln {
  template <class F>
  PIXMILL_SHARED static F of(F x) {
    return elementary::log(x);
  }
};

struct Decibels {
  // Rounded to 2^-40, which is more than its error, so that a power of ten gives a whole number.
  PIXMILL_SHARED static double of(double x) {
    const double level =
        elementary::log_of_normal(std::fabs(x)) * (10 * std::numbers::log10e) + 0x1p12 - 0x1p12;
    return x > 0 ? level : x == 0 ? -INFINITY : NAN;
  }
};

struct Arctan {
  template <class F>
  PIXMILL_SHARED static F of(F x) {
    return elementary::atan(x);
  }
};

}  // namespace pixmill

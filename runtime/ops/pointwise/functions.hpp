// Powers, roots, logarithms and their kin.
#pragma once

#include "core/elementary.hpp"
#include "core/scaling.hpp"

namespace pixmill {

template <class T>
struct Sqr : Scaling {
  using Scaling::Scaling;
  PIXMILL_SHARED T operator()(T value) const { return to_even<T>(product(value, value)); }
};

// `Function::of` in floating point, scaled and rounded. Bytes go through a table.
template <class Function, class In, class Out, class Real = WideFloat<In, Out>>
struct Evaluate : Scaling {
  using Scaling::Scaling;

  PIXMILL_SHARED Out operator()(In value) const {
    return to<Out>(Function::of(widen<Real>(value)));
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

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

// `Function::of` in floating point, scaled and rounded. Bytes go through a table, and so
// do long integers where it changes only over as many values, from its `first_whole` on.
template <class Function, class In, class Out, class Real = WideFloat<In, Out>>
struct Evaluate : Scaling {
  using Scaling::Scaling;
  static constexpr int entries = 256;
  static constexpr bool clamps = std::signed_integral<In> && sizeof(In) >= 4 &&
                                 std::integral<Out> && requires { Function::first_whole; };

  PIXMILL_SHARED Out operator()(In value) const {
    if constexpr (requires { Function::of_short(value); } && std::same_as<Real, float>) {
      return to<Out>(Function::of_short(value));
    } else {
      return to<Out>(Function::of(widen<Real>(value)));
    }
  }

  static constexpr std::size_t table_bytes()
    requires std::same_as<In, Npp8u> || clamps
  {
    return entries * sizeof(Out);
  }

  template <class Team, class Body>
  PIXMILL_SHARED void with_table(std::byte* memory, Team team, Body body) const {
    auto* table = reinterpret_cast<Out*>(memory);
    for (int i = team.rank(); i < entries; i += team.size())
      table[i] = (*this)(static_cast<In>(first() + i));
    team.sync();
    body([table](In value) {
      return table[static_cast<int>(clamped<In>(value, first(), first() + entries - 1)) - first()];
    });
  }

 private:
  PIXMILL_SHARED static constexpr int first() {
    if constexpr (clamps) return Function::first_whole;
    return 0;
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
  // At any scale, powers are 0 up to -91 and saturate from 133 on.
  static constexpr int first_whole = -100;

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
    using namespace elementary;
    constexpr double per_neper = 10 * std::numbers::log10e;
    const auto [twos, f, s] = Reduced(x);
    const double ratio = std::fma(s * s, series<log_fit, 1, 7>(s * s), 1.0);
    const double level =
        std::fma(twos, per_neper * std::numbers::ln2, 2 * per_neper * s * ratio) + 0x1p12 - 0x1p12;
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

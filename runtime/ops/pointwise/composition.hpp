// Porter-Duff composition of one channel. Integer weights are fractions of 2^bits, so 1 is exact.
#pragma once

#include "core/operands.hpp"
#include "core/rounding.hpp"
#include "core/status.hpp"

namespace pixmill {

template <class T>
struct Fractions {
  static constexpr int bits = std::numeric_limits<T>::digits;
  using Wide = std::conditional_t<(bits < 16), int, std::conditional_t<bits == 32, Npp64u, Npp64s>>;
  using Weight =
      std::conditional_t<(bits < 16), int, std::conditional_t<bits == 32, Npp64u, Npp32u>>;
  static constexpr Weight one = Weight{1} << bits;

  static constexpr Wide under_half = one / 2 - 1;

  // NPP stretches alpha to 2^bits in floating point, which moves the few largest up by one.
  PIXMILL_SHARED static Weight of(T alpha) {
    constexpr int precision = bits > 16 ? 53 : 24;
    constexpr Weight few = Weight{1} << greater(0, 2 * bits - precision - 1);
    Weight weight = greater<T>(alpha, 0);
#if defined(PIXMILL_CHAINS_ANY_OPS) && defined(__CUDA_ARCH__)
    // Else it becomes the test for equality that hidden_limits warns of.
    if constexpr (bits == 8) asm("" : "+r"(weight));
#endif
    return weight + (weight >= one - few ? 1 : 0);
  }

  PIXMILL_SHARED static Weight rest_of(Weight weight) {
    return bits > 16 && weight < one ? one - 1 - weight : one - weight;
  }

  // Ties down. Below zero NPP takes away the half that it should add.
  PIXMILL_SHARED static Wide rounded(Wide product) {
    if constexpr (std::signed_integral<T>) {
      return (product + (product < 0 ? -under_half : under_half)) >> bits;
    } else {
      return (product + under_half) >> bits;
    }
  }

  PIXMILL_SHARED static Weight times(Weight a, Weight b) {
    return bits == 32 && a == one ? b : static_cast<Weight>((Wide{a} * b + under_half) >> bits);
  }

#ifdef __CUDACC__
  // Of four bytes, two at a time.
  __device__ static Npp32u lanes_times(Npp32u word, Weight weight) {
    const auto pair = [weight](Npp32u spread) { return spread * weight + 0x007F007F; };
    return __byte_perm(pair(word & 0x00FF00FF), pair(__byte_perm(word, 0, 0x4341)), 0x7351);
  }
#endif
};

template <>
struct Fractions<float> {
  using Wide = float;
  using Weight = float;
  static constexpr float one = 1;

  PIXMILL_SHARED static float of(float alpha) { return alpha; }
  PIXMILL_SHARED static float rest_of(float weight) { return 1 - weight; }
  PIXMILL_SHARED static float times(float a, float b) { return a * b; }
};

template <class T>
class Composition {
  using F = Fractions<T>;
  using Wide = typename F::Wide;
  using Weight = typename F::Weight;

 public:
  struct Weights {
    Weight before;  // applied to the first colour, and rounded, ahead of `first`
    Weight first;
    Weight second;
    T alpha;
  };

  explicit Composition(Value<NppiAlphaOp> op, bool may_round_alpha_once = false) {
    const int code = op.value;
    if (code < NPPI_OP_ALPHA_OVER || code > NPPI_OP_ALPHA_PREMUL) {
      fail(NPP_NOT_SUPPORTED_MODE_ERROR, "%s = %d is no NppiAlphaOp", op.name, code);
    }
    only_premultiplies_ = code == NPPI_OP_ALPHA_PREMUL;
    premultiplied_ = code >= NPPI_OP_ALPHA_OVER_PREMUL && !only_premultiplies_;
    const int rule = premultiplied_ ? code - NPPI_OP_ALPHA_OVER_PREMUL : code;
    inside_ = rule == NPPI_OP_ALPHA_IN || rule == NPPI_OP_ALPHA_ATOP;
    outside_ = rule == NPPI_OP_ALPHA_OUT || rule == NPPI_OP_ALPHA_XOR;
    adds_ = rule == NPPI_OP_ALPHA_PLUS;
    has_second_ = !only_premultiplies_ && rule != NPPI_OP_ALPHA_IN && rule != NPPI_OP_ALPHA_OUT;
    // Where NPP rounds varies with the operator and the depth.
    in_two_steps_ = code == NPPI_OP_ALPHA_ATOP && may_take_two_steps;
    rounds_once_ =
        code == NPPI_OP_ALPHA_ATOP || code == NPPI_OP_ALPHA_XOR ||
        (std::signed_integral<T> && (code == NPPI_OP_ALPHA_OVER || code == NPPI_OP_ALPHA_PLUS ||
                                     code == NPPI_OP_ALPHA_XOR_PREMUL));
    rounds_alpha_once_ = rounds_once_ && may_round_alpha_once;
  }

  bool only_premultiplies() const { return only_premultiplies_; }

  PIXMILL_SHARED Weights weights(T first_alpha, T second_alpha) const {
    const Weight a = F::of(first_alpha);
    const Weight b = F::of(second_alpha);
    const Weight f = inside_ ? b : outside_ ? F::rest_of(b) : F::one;
    const Weight g = adds_ ? F::one : F::rest_of(a);
    const Weight af = F::times(a, f);
    const Weight bg = has_second_ ? F::times(b, g) : 0;
    T alpha = first_alpha;
    if constexpr (std::integral<T>) {
      const Wide sum =
          sizeof(T) == 1 && rounds_alpha_once_ ? F::rounded(a * f + b * g) : Wide{af} + bg;
      if (!only_premultiplies_) alpha = saturate<T>(sum);
    } else {
      if (!only_premultiplies_) alpha = std::fmin(has_second_ ? af + bg : af, 1.0F);
    }
    return {in_two_steps_ ? a : F::one, premultiplied_ || in_two_steps_ ? f : af,
            premultiplied_ && has_second_ ? g : bg, alpha};
  }

  PIXMILL_SHARED T colour(const Weights& w, T first, T second) const {
    const Wide x = may_take_two_steps ? static_cast<Wide>(F::times(first, w.before)) : first;
    if constexpr (std::integral<T>) {
      const Wide p = x * w.first;
      const Wide q = Wide{second} * w.second;
      if constexpr (std::signed_integral<T>) {
        // Rounding would overflow the very lowest sum.
        if (rounds_once_) return saturate<T>(F::rounded(greater(p + q, lowest<Wide> + F::one)));
        // NPP adds a premultiplied colour as it is, without rounding's bias.
        const bool whole = premultiplied_ && !inside_ && !outside_;
        return saturate<T>((whole ? x : F::rounded(p)) + (adds_ ? second : F::rounded(q)));
      }
      if (rounds_once_) return saturate<T>(F::rounded(p + q));
      return saturate<T>(F::rounded(p) + F::rounded(q));
    } else {
      return has_second_ ? std::fma(x, w.first, second * w.second) : x * w.first;
    }
  }

#ifdef __CUDACC__
  // Of four bytes that share their weights.
  __device__ Npp32u colour_lanes(const Weights& w, Npp32u first, Npp32u second) const {
    if (!rounds_once_)
      return __vaddus4(F::lanes_times(first, w.first), F::lanes_times(second, w.second));
    Npp32u word = 0;
    for (int bit = 0; bit < 32; bit += 8) word |= colour(w, first >> bit, second >> bit) << bit;
    return word;
  }
#endif

 private:
  static constexpr bool may_take_two_steps =
      std::floating_point<T> || (std::unsigned_integral<T> && sizeof(T) <= 2);

  bool only_premultiplies_, premultiplied_;
  bool inside_, outside_, adds_, has_second_;
  bool in_two_steps_, rounds_once_, rounds_alpha_once_;
};

}  // namespace pixmill

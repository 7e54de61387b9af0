// Fourier transforms in double precision, of four sequences at once whose length is a power of two.
//
// They serve correlations, so frequencies stay in the order in which the butterflies leave them.
#pragma once

#include <bit>
#include <cmath>
#include <numbers>
#include <vector>

#include "core/portable.hpp"

namespace pixmill::cpu {

// An element of each sequence.
struct alignas(64) ComplexLanes {
  static constexpr int count = 4;
  using Reals [[gnu::vector_size(count * sizeof(double))]] = double;

  Reals real, imaginary;

  ComplexLanes operator+(const ComplexLanes& other) const {
    return {real + other.real, imaginary + other.imaginary};
  }
  ComplexLanes operator-(const ComplexLanes& other) const {
    return {real - other.real, imaginary - other.imaginary};
  }
  // GCC would copy the whole struct through memory, in halves of a vector.
  ComplexLanes copy() const { return {real, imaginary}; }
  ComplexLanes times_i() const { return {-imaginary, real}; }

  template <class Other>
  ComplexLanes times(const Other& other) const {
    return {real * other.real - imaginary * other.imaginary,
            imaginary * other.real + real * other.imaginary};
  }
  template <class Other>
  ComplexLanes times_conjugate(const Other& other) const {
    return {real * other.real + imaginary * other.imaginary,
            imaginary * other.real - real * other.imaginary};
  }

  // Four elements of four sequences, with the two exchanged.
  static void transpose(const ComplexLanes* __restrict from, ComplexLanes* __restrict to) {
    for (int i = 0; i < count; ++i) {
      to[i] = {Reals{from[0].real[i], from[1].real[i], from[2].real[i], from[3].real[i]},
               Reals{from[0].imaginary[i], from[1].imaginary[i], from[2].imaginary[i],
                     from[3].imaginary[i]}};
    }
  }
};

class Fourier {
 public:
  explicit Fourier(int length) : length_(length), turns_(length) {
    for (int i = 0; i < length; ++i) {
      const double angle = 2 * std::numbers::pi * i / length;
      turns_[i] = {std::cos(angle), std::sin(angle)};
    }
  }

  void forward(ComplexLanes* values) const {
    int span = length_;
    for (; span >= 4; span /= 4) {
      for_quarters(
          values, span,
          [](auto& a, auto& b, auto& c, auto& d, auto turned) {
            const ComplexLanes even = a + c, odd = b + d, across = a - c, up = (b - d).times_i();
            a = even + odd;
            b = turned(across + up, 1);
            c = turned(even - odd, 2);
            d = turned(across - up, 3);
          },
          [](const ComplexLanes& value, Turn turn) { return value.times(turn); });
    }
    if (span == 2) mix_pairs(values);
  }

  // Undoes forward(), but for a factor of the length.
  void backward(ComplexLanes* values) const {
    const bool has_pairs = std::countr_zero(static_cast<unsigned>(length_)) % 2 == 1;
    if (has_pairs) mix_pairs(values);
    for (Index span = has_pairs ? 8 : 4; span <= length_; span *= 4) {
      for_quarters(
          values, static_cast<int>(span),
          [](auto& a, auto& b, auto& c, auto& d, auto turned) {
            const ComplexLanes first = turned(b, 1), second = turned(c, 2), third = turned(d, 3);
            const ComplexLanes even = a + second, odd = a - second;
            const ComplexLanes across = first + third, up = (third - first).times_i();
            a = even + across;
            b = odd + up;
            c = even - across;
            d = odd - up;
          },
          [](const ComplexLanes& value, Turn turn) { return value.times_conjugate(turn); });
    }
  }

 private:
  struct Turn {
    double real, imaginary;
  };

  // Gives `butterfly` an element from each quarter of a span, and a way to turn those by a multiple
  // of their angle.
  template <class Butterfly, class Rotate>
  void for_quarters(ComplexLanes* values, int span, Butterfly butterfly, Rotate rotate) const {
    const int quarter = span / 4, stride = length_ / span;
    const Turn* turns = turns_.data();
    for (ComplexLanes *at = values, *end = values + length_; at < end; at += span) {
      const auto mix = [&](int i, auto turned) {
        butterfly(at[i], at[i + quarter], at[i + 2 * quarter], at[i + 3 * quarter], turned);
      };
      mix(0, [](const ComplexLanes& value, int /*multiple*/) { return value.copy(); });
      for (int i = 1; i < quarter; ++i) {
        mix(i, [&](const ComplexLanes& value, int multiple) {
          return rotate(value, turns[multiple * i * stride]);
        });
      }
    }
  }

  void mix_pairs(ComplexLanes* values) const {
    for (int i = 0; i < length_; i += 2) {
      const ComplexLanes sum = values[i] + values[i + 1];
      values[i + 1] = values[i] - values[i + 1];
      values[i] = sum.copy();
    }
  }

  int length_;
  std::vector<Turn> turns_;
};

}  // namespace pixmill::cpu

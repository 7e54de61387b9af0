// Measures of two images. A State starts as zeros; add() takes in a pair of pixels.
#pragma once

#include "core/rounding.hpp"
#include "core/view.hpp"

namespace pixmill {

template <class T, int Channels, int Computed>
struct DotProduct {
  using Source = Pixel<T, Channels>;
  using State = Pixel<Npp128u, Computed>;

  PIXMILL_SHARED static void add(State& sums, Source a, Source b) {
    for (int c = 0; c < Computed; ++c) sums[c] += Npp64u{a[c]} * b[c];
  }
  PIXMILL_SHARED static void merge(State& sums, const State& other) {
    for (int c = 0; c < Computed; ++c) sums[c] += other[c];
  }
  PIXMILL_SHARED static void finish(const State& sums, Index /*pixels*/, double* results) {
    for (int c = 0; c < Computed; ++c) results[c] = to_double(sums[c]);
  }
};

struct AbsoluteError {
  using Total = Npp128u;

  template <class T>
  PIXMILL_SHARED static T of(T a, T b) {
    return greater(a, b) - lesser(a, b);
  }
};

struct RelativeError {
  using Total = double;

  template <class T>
  PIXMILL_SHARED static double of(T a, T b) {
    return static_cast<double>(AbsoluteError::of(a, b)) / greater<T>(greater(a, b), 1);
  }
};

template <class Error, class T, int Channels>
struct Largest {
  using Source = Pixel<T, Channels>;
  using State = decltype(Error::of(T{}, T{}));

  PIXMILL_SHARED static void add(State& largest, Source a, Source b) {
    for (int c = 0; c < Channels; ++c) merge(largest, Error::of(a[c], b[c]));
  }
  PIXMILL_SHARED static void merge(State& largest, State other) {
    largest = greater(largest, other);
  }
  PIXMILL_SHARED static void finish(State largest, Index /*pixels*/, double* result) {
    *result = largest;
  }
};

template <class Error, class T, int Channels>
struct Mean {
  using Source = Pixel<T, Channels>;
  using State = typename Error::Total;

  PIXMILL_SHARED static void add(State& total, Source a, Source b) {
    for (int c = 0; c < Channels; ++c) total += Error::of(a[c], b[c]);
  }
  PIXMILL_SHARED static void merge(State& total, State other) { total += other; }
  PIXMILL_SHARED static void finish(State total, Index pixels, double* result) {
    const auto count = static_cast<double>(pixels * Channels);
    if constexpr (std::floating_point<State>) {
      *result = total / count;
    } else {
      *result = to_double(total) / count;
    }
  }
};

template <class T, int Channels>
using MaximumError = Largest<AbsoluteError, T, Channels>;
template <class T, int Channels>
using AverageError = Mean<AbsoluteError, T, Channels>;
template <class T, int Channels>
using MaximumRelativeError = Largest<RelativeError, T, Channels>;
template <class T, int Channels>
using AverageRelativeError = Mean<RelativeError, T, Channels>;

}  // namespace pixmill

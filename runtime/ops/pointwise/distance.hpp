// Magnitudes, differences, and the lesser or greater of two.
#pragma once

#include "core/wide.hpp"
#include "ops/pointwise/with_constant.hpp"

namespace pixmill {

template <class T>
struct Abs {
  PIXMILL_SHARED T operator()(T value) const {
    if constexpr (std::integral<T>) {
#ifdef __CUDA_ARCH__
      if constexpr (sizeof(T) < sizeof(int))
        return as_known_to_fit<T>(lesser<int>(std::abs(int{value}), highest<T>));
#endif
      return value == lowest<T> ? highest<T> : static_cast<T>(value < 0 ? -value : value);
    } else {
      const auto real = widen<WideFloat<T>>(value);
      return real < 0 ? truncate<T>(-real) : value;
    }
  }
};

template <class T>
struct AbsDiff {
  PIXMILL_SHARED T operator()(T a, T b) const {
    const auto difference = widen<WideSum<T>>(a) - widen<WideSum<T>>(b);
    const auto size = difference < 0 ? -difference : difference;
    if constexpr (std::unsigned_integral<T> && std::same_as<WideSum<T>, int>) {
#ifdef PIXMILL_FUSING
      return as_known_to_fit<T>(__usad(a, b, 0));
#endif
      return as_known_to_fit<T>(size);
    } else if constexpr (std::integral<WideSum<T>>) {
      return saturate<T>(size);
    } else {
      return truncate<T>(size);
    }
  }
};

template <class T>
using AbsDiffC = WithConstant<AbsDiff<T>>;

struct MagnitudeSqr {
  PIXMILL_SHARED float operator()(Npp32fc value) const {
    return widen<Complex<float>>(value).norm();
  }
};

struct Magnitude {
  PIXMILL_SHARED float operator()(Npp32fc value) const { return std::sqrt(MagnitudeSqr{}(value)); }
};

// Which of the two stays where neither wins: at a NaN, or between 0 and -0.
enum class Undecided { keeps_second, takes_first };
inline constexpr Undecided takes_first = Undecided::takes_first;

template <class T, bool Least>
class Extremum {
 public:
  Extremum() = default;
  explicit Extremum(Value<Undecided> rule) : rule_(rule.value) {}

  PIXMILL_SHARED T operator()(T a, T b) const {
    const auto wins = [](T x, T y) { return Least ? x < y : y < x; };
    if (std::floating_point<T> && rule_ == Undecided::takes_first) return wins(b, a) ? b : a;
    return wins(a, b) ? a : b;
  }

 private:
  Undecided rule_ = Undecided::keeps_second;
};

template <class T>
using MinEvery = Extremum<T, true>;
template <class T>
using MaxEvery = Extremum<T, false>;

}  // namespace pixmill

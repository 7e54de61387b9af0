// Curves whose pieces are flat or straight.
#pragma once

#include "ops/colour/cubic_curve.hpp"

namespace pixmill {

template <class Level>
struct StepPoints : CurvePoints<Level> {
  struct Piece {
    float start, value;
    PIXMILL_SHARED float operator()(float /*x*/) const { return value; }
  };

  PIXMILL_SHARED Piece piece(int i) const {
    return {this->level(i), static_cast<float>(this->values[i])};
  }
};

template <class Level>
struct LinePoints : CurvePoints<Level> {
  struct Piece {
    float start, value;
    float rise = 0, run = 1;
    PIXMILL_SHARED float operator()(float x) const { return (x - start) * rise / run + value; }
  };

  PIXMILL_SHARED Piece piece(int i) const {
    const Level* values = this->values;
    return {this->level(i), values[i], values[i + 1] - values[i],
            this->level(i + 1) - this->level(i)};
  }
};

// The integer division is a multiplication by a slope with 32 bits of fraction, rounded up. That is
// exact where levels are at most 65,536 apart.
template <>
struct LinePoints<Npp32s> : CurvePoints<Npp32s> {
  struct Piece {
    float start, value;
    float sign = 0;
    Npp32u whole = 0, fraction = 0;

    PIXMILL_SHARED float operator()(float x) const {
      const auto along = static_cast<Npp32u>(truncate<int>(x - start));
      const Npp32u change = along * whole + static_cast<Npp32u>(Npp64u{along} * fraction >> 32);
      return std::fma(sign, static_cast<float>(change), value);
    }
  };

  PIXMILL_SHARED Piece piece(int i) const {
    const Index rise = Index{values[i + 1]} - values[i];
    const Npp64u run = greater<Index>(1, Index{levels[i + 1]} - levels[i]);
    const Npp64u slope = divide_up(static_cast<Npp64u>(rise < 0 ? -rise : rise) << 32, run);
    return {level(i), static_cast<float>(values[i]), rise < 0 ? -1.0F : 1.0F,
            static_cast<Npp32u>(slope >> 32), static_cast<Npp32u>(slope)};
  }
};

template <class T, class Level>
using StepCurve = Curve<T, Level, StepPoints<Level>>;
template <class T, class Level>
using LinearCurve = Curve<T, Level, LinePoints<Level>>;

}  // namespace pixmill

// How alike a template and the window under it are. ops/statistics/matching/job.hpp says how these
// are called.
#pragma once

#include "core/operands.hpp"
#include "core/rounding.hpp"
#include "core/status.hpp"
#include "ops/statistics/matching/large/spectra_plan.hpp"

namespace pixmill {

enum class Likeness { correlation, normed, distance, coefficient };

// `above / √below`, not yet worked out, so that the GPU can take several at once.
template <class Real>
struct OverRoot {
  Real above;
  Real below;

  PIXMILL_SHARED explicit operator Real() const { return above / std::sqrt(below); }
};

// One channel of a template. Its sum of squares about `centre` is energy / scale², with an energy
// near 1, so that the product with a window's neither overflows nor loses a perfect match's 1.
template <class Real>
struct TemplateSummary {
  double centre;
  Real energy;
  Real scale;

  PIXMILL_SHARED static TemplateSummary of(double centre, double squares) {
    const int half = squares > 0 && squares <= highest<double> ? ilogb(squares) / 2 : 0;
    return {centre, static_cast<Real>(scalbn(squares, -2 * half)),
            static_cast<Real>(scalbn(1.0, -half))};
  }

  PIXMILL_SHARED OverRoot<Real> normalise(Real sum, Real window_energy) const {
    return {sum * scale, window_energy * energy};
  }
};

struct TimesTap {
  template <class Real>
  PIXMILL_SHARED static Real add(Real sum, Real value, Real tap) {
    return std::fma(value, tap, sum);
  }
};

struct SquareFromTap {
  template <class Real>
  PIXMILL_SHARED static Real add(Real sum, Real value, Real tap) {
    return std::fma(value - tap, value - tap, sum);
  }
};

// A sum of terms, over the root of the window's and the template's sums of squares if it is Normed.
template <class R, class Term, bool Normed>
struct SumOfTerms {
  using Real = R;
  static constexpr bool centres = false;
  static constexpr Likeness measure = !Normed                        ? Likeness::correlation
                                      : std::same_as<Term, TimesTap> ? Likeness::normed
                                                                     : Likeness::distance;

  struct Line {
    Real squares;

    PIXMILL_SHARED void start(Real /*first*/) { squares = 0; }
    PIXMILL_SHARED Real take(Real value) {
      squares = std::fma(value, value, squares);
      return value;
    }
    PIXMILL_SHARED void close(Real /*inverse_width*/) {}
  };

  struct Window {
    Real sum;
    Real squares;

    PIXMILL_SHARED void start(const Line& /*first*/) {}
    PIXMILL_SHARED void add(Real value, Real tap) { sum = Term::add(sum, value, tap); }
    PIXMILL_SHARED void merge(const Line& line, Real /*tap_sum*/, Real /*width*/) {
      squares += line.squares;
    }
    PIXMILL_SHARED auto result(const TemplateSummary<Real>& summary, Real /*inverse_area*/) const {
      if constexpr (Normed) {
        return summary.normalise(sum, squares);
      } else {
        return sum;
      }
    }
  };
};

template <class Real>
using Correlation = SumOfTerms<Real, TimesTap, false>;
template <class Real>
using NormedCorrelation = SumOfTerms<Real, TimesTap, true>;
template <class Real>
using NormedDistance = SumOfTerms<Real, SquareFromTap, true>;

// Pearson's coefficient. A line's values count from its first, and a window's lines from the mean
// of its first, so a high level with a small spread loses nothing and a flat window is exactly
// flat.
template <class R>
struct CorrelationCoefficient {
  using Real = R;
  static constexpr bool centres = true;
  static constexpr Likeness measure = Likeness::coefficient;

  struct Line {
    Real origin;
    Real mean;      // a sum until the line is closed
    Real variance;  // likewise, of squares

    PIXMILL_SHARED void start(Real first) { origin = first, mean = variance = 0; }
    PIXMILL_SHARED Real take(Real value) {
      value -= origin;
      mean += value;
      variance = std::fma(value, value, variance);
      return value;
    }
    PIXMILL_SHARED void close(Real inverse_width) {
      mean *= inverse_width;
      variance = std::fma(variance, inverse_width, -mean * mean);
    }
  };

  struct Window {
    Real origin;
    Real products;
    Real sum;
    Real squares;

    PIXMILL_SHARED void start(const Line& first) { origin = first.origin + first.mean; }
    PIXMILL_SHARED void add(Real value, Real tap) { products = std::fma(value, tap, products); }
    PIXMILL_SHARED void merge(const Line& line, Real tap_sum, Real width) {
      const Real shift = line.origin - origin;
      const Real mean = shift + line.mean;
      products = std::fma(shift, tap_sum, products);
      sum = std::fma(width, mean, sum);
      squares = std::fma(width, std::fma(mean, mean, line.variance), squares);
    }
    PIXMILL_SHARED OverRoot<Real> result(const TemplateSummary<Real>& summary,
                                         Real inverse_area) const {
      const auto ratio = summary.normalise(products, std::fma(-sum * inverse_area, sum, squares));
      const bool is_flat = ratio.below <= 0;
      return {is_flat ? 0 : ratio.above, is_flat ? 1 : ratio.below};
    }
  };
};

// The Advanced functions use no scratch, but a caller will allocate what this says.
inline void advanced_scratch_size(const Roi& /*source*/, const Roi& /*pattern*/,
                                  Value<int> element_bytes, Value<int> channels,
                                  Pointer<std::size_t> bytes) {
  if (element_bytes.value != sizeof(float) && element_bytes.value != sizeof(double))
    fail(NPP_SIZE_ERROR, "%s = %d is neither 4 nor 8", element_bytes.name, element_bytes.value);
  if (channels.value < 1 || channels.value > 4)
    fail(NPP_SIZE_ERROR, "%s = %d is not from 1 to 4", channels.name, channels.value);
  *bytes.data = 1;
}

}  // namespace pixmill

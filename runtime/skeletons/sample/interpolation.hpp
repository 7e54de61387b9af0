// NPP's interpolation filters. Each turns a position along one axis into weights for a run of
// pixels; pixel centres lie on whole numbers.
#pragma once

#include <initializer_list>

#include "core/operands.hpp"
#include "core/rounding.hpp"
#include "core/status.hpp"
#include "skeletons/sample/lanczos_table.hpp"

namespace pixmill {

// Toward minus infinity, and saturated.
template <std::floating_point From>
PIXMILL_SHARED int round_down(From value) {
#ifdef __CUDA_ARCH__
  if constexpr (std::same_as<From, float>) return __float2int_rd(value);
#endif
  return truncate<int>(std::floor(value));
}

// The same bits as `value / N`, short of underflow, in three instructions.
template <int N>
PIXMILL_SHARED float divide_by(float value) {
  constexpr float reciprocal = 1.0F / N;
  const float estimate = value * reciprocal;
  return std::fma(std::fma(estimate, float{-N}, value), reciprocal, estimate);
}

template <int N>
PIXMILL_SHARED double divide_by(double value) {
  return value * (1.0 / N);
}

// Weights are as precise as the position that they are for.
template <int Count, class Weight = float>
struct Taps {
  int first;
  Weight weight[Count];
};

// A position as the pixel at or before it, and the distance from there.
template <class Real>
struct Split {
  int whole;
  Real fraction;

  PIXMILL_SHARED explicit Split(Real position)
      : whole(round_down(position)), fraction(position - static_cast<Real>(whole)) {}
};

struct Nearest {
  static constexpr int size = 1;

  template <class Real>
  PIXMILL_SHARED Taps<size, Real> operator()(Real position) const {
    return {round_down(position + Real{0.5}), {1}};
  }
};

struct Linear {
  static constexpr int size = 2;

  template <class Real>
  PIXMILL_SHARED Taps<size, Real> operator()(Real position) const {
    const auto [whole, t] = Split(position);
    return {whole, {1 - t, t}};
  }
};

// The two pieces of one of Mitchell and Netravali's cubics, by distance.
template <class Real>
class CubicPieces {
 public:
  CubicPieces() = default;

  CubicPieces(Real b, Real c)
      : inner_{12 - 9 * b - 6 * c, -18 + 12 * b + 6 * c, 6 - 2 * b},
        outer_{-b - 6 * c, 6 * b + 30 * c, -12 * b - 48 * c, 8 * b + 24 * c} {}

  PIXMILL_SHARED Real inner(Real d) const {
    return divide_by<6>(std::fma(std::fma(inner_[0], d, inner_[1]), d * d, inner_[2]));
  }

  PIXMILL_SHARED Real outer(Real d) const {
    const Real quadratic = std::fma(std::fma(outer_[0], d, outer_[1]), d, outer_[2]);
    return divide_by<6>(std::fma(quadratic, d, outer_[3]));
  }

 private:
  Real inner_[3]{};
  Real outer_[4]{};
};

// NPPI_INTER_CUBIC is the polynomial through four pixels, not a convolution cubic. The CUBIC2P
// modes are Mitchell and Netravali's family, and share this filter so as to share its kernels.
class Cubic : CubicPieces<float>, CubicPieces<double> {
 public:
  static constexpr int size = 4;

  Cubic() = default;

  Cubic(double b, double c)
      : CubicPieces<float>(static_cast<float>(b), static_cast<float>(c)),
        CubicPieces<double>(b, c),
        has_parameters_(true) {}

  PIXMILL_SHARED bool has_parameters() const { return has_parameters_; }

  template <class Real>
  PIXMILL_SHARED Taps<size, Real> operator()(Real position) const {
    const auto [whole, t] = Split(position);
    if (has_parameters_) {
      const CubicPieces<Real>& by = *this;
      return {whole - 1, {by.outer(t + 1), by.inner(t), by.inner(1 - t), by.outer(2 - t)}};
    }
    return {whole - 1,
            {t * (t - 1) * -0.5F * divide_by<3>(t - 2), (t + 1) * (t - 1) * (t - 2) * 0.5F,
             (t + 1) * t * (t - 2) * -0.5F, divide_by<3>(t + 1) * t * 0.5F * (t - 1)}};
  }

 private:
  bool has_parameters_ = false;
};

// Three lobes, and no wider when shrinking.
struct Lanczos {
  static constexpr int size = 6;

  template <class Real>
  PIXMILL_SHARED Taps<size, Real> operator()(Real position) const {
    const auto [whole, t] = Split(position);
    Taps<size, Real> taps{whole - 2, {}};
    Real total = 0;
    for (int i = 0; i < size; ++i) {
      taps.weight[i] = lanczos_at(std::abs(static_cast<float>(t) - static_cast<float>(i - 2)));
      total += taps.weight[i];
    }
    for (Real& weight : taps.weight) weight = divide(weight, total);
    return taps;
  }
};

inline NppiInterpolationMode require_mode(Value<int> mode,
                                          std::initializer_list<NppiInterpolationMode> offered) {
  for (const NppiInterpolationMode candidate : offered) {
    if (mode.value == candidate) return candidate;
  }
  fail(NPP_INTERPOLATION_ERROR, "%s = %d is not a mode of this function", mode.name, mode.value);
}

// Calls `use` with the filter of a mode that has one: any but NPPI_INTER_SUPER.
template <bool OffersLanczos, class Use>
void with_filter(NppiInterpolationMode mode, const Use& use) {
  if constexpr (OffersLanczos) {
    if (mode == NPPI_INTER_LANCZOS) return use(Lanczos{});
  }
  switch (mode) {
    case NPPI_INTER_NN:
      return use(Nearest{});
    case NPPI_INTER_LINEAR:
      return use(Linear{});
    case NPPI_INTER_CUBIC2P_BSPLINE:
      return use(Cubic(1, 0));
    case NPPI_INTER_CUBIC2P_CATMULLROM:
      return use(Cubic(0, 0.5));
    case NPPI_INTER_CUBIC2P_B05C03:
      return use(Cubic(0.5, 0.3));
    default:
      return use(Cubic());
  }
}

}  // namespace pixmill

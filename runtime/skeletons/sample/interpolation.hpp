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

template <int Count>
struct Taps {
  int first;
  float weight[Count];
};

// A position as the pixel at or before it, and the distance from there.
struct Split {
  int whole;
  float fraction;

  template <class Real>
  PIXMILL_SHARED explicit Split(Real position)
      : whole(round_down(position)),
        fraction(static_cast<float>(position - static_cast<Real>(whole))) {}
};

struct Nearest {
  static constexpr int size = 1;

  template <class Real>
  PIXMILL_SHARED Taps<size> operator()(Real position) const {
    return {round_down(position + Real{0.5}), {1}};
  }
};

struct Linear {
  static constexpr int size = 2;

  template <class Real>
  PIXMILL_SHARED Taps<size> operator()(Real position) const {
    const auto [whole, t] = Split(position);
    return {whole, {1 - t, t}};
  }
};

// NPPI_INTER_CUBIC is the polynomial through four pixels, not a convolution cubic. The CUBIC2P
// modes are Mitchell and Netravali's family, and share this filter so as to share its kernels.
class Cubic {
 public:
  static constexpr int size = 4;

  Cubic() = default;

  Cubic(float b, float c)
      : has_parameters_(true),
        inner_{12 - 9 * b - 6 * c, -18 + 12 * b + 6 * c, 6 - 2 * b},
        outer_{-b - 6 * c, 6 * b + 30 * c, -12 * b - 48 * c, 8 * b + 24 * c} {}

  PIXMILL_SHARED bool has_parameters() const { return has_parameters_; }

  PIXMILL_SHARED Taps<size> operator()(float position) const {
    const auto [whole, t] = Split(position);
    if (has_parameters_) {
      return {whole - 1, {outer(t + 1), inner(t), inner(1 - t), outer(2 - t)}};
    }
    return {whole - 1,
            {t * (t - 1) * -0.5F * divide_by<3>(t - 2), (t + 1) * (t - 1) * (t - 2) * 0.5F,
             (t + 1) * t * (t - 2) * -0.5F, divide_by<3>(t + 1) * t * 0.5F * (t - 1)}};
  }

 private:
  PIXMILL_SHARED float inner(float d) const {
    return divide_by<6>(std::fma(std::fma(inner_[0], d, inner_[1]), d * d, inner_[2]));
  }

  PIXMILL_SHARED float outer(float d) const {
    const float quadratic = std::fma(std::fma(outer_[0], d, outer_[1]), d, outer_[2]);
    return divide_by<6>(std::fma(quadratic, d, outer_[3]));
  }

  bool has_parameters_ = false;
  float inner_[3]{};
  float outer_[4]{};
};

// Three lobes, and no wider when shrinking.
struct Lanczos {
  static constexpr int size = 6;

  PIXMILL_SHARED Taps<size> operator()(float position) const {
    const auto [whole, t] = Split(position);
    Taps<size> taps{whole - 2, {}};
    float total = 0;
    for (int i = 0; i < size; ++i) {
      taps.weight[i] = lanczos_at(std::abs(t - static_cast<float>(i - 2)));
      total += taps.weight[i];
    }
    for (float& weight : taps.weight) weight = divide(weight, total);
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
      return use(Cubic(0, 0.5F));
    case NPPI_INTER_CUBIC2P_B05C03:
      return use(Cubic(0.5F, 0.3F));
    default:
      return use(Cubic());
  }
}

}  // namespace pixmill

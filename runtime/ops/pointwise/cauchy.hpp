// The Cauchy robust error function and its derivatives.
#pragma once

#include "core/elementary.hpp"
#include "skeletons/map/job.hpp"

namespace pixmill {

struct Cauchy {
  float c;

  explicit Cauchy(Value<float> parameter) : c(parameter.value) {}
  PIXMILL_SHARED float operator()(float x) const {
    return elementary::log(std::fma(x / c, x / c, 1.0F)) / 2;
  }
};

struct CauchySlope : Cauchy {
  using Cauchy::Cauchy;
  PIXMILL_SHARED float operator()(float x) const { return x / std::fma(c, c, x * x); }
};

struct CauchyCurvature : Cauchy {
  using Cauchy::Cauchy;
  PIXMILL_SHARED float operator()(float x) const {
    const float sum = std::fma(c, c, x * x);
    return std::fma(c, c, -(x * x)) / (sum * sum);
  }
};

class CauchyDerivatives {
 public:
  static constexpr bool takes_frames = true;

  CauchyDerivatives(const Length& length, const Image<const float>& x, const Image<float>& first,
                    const Image<float>& second, Value<float> parameter)
      : first_(length, x, first, parameter), second_(length, x, second, parameter) {}

  // The first derivative overwrites x, and so comes last.
  template <class Run>
  void steps(Run run) const {
    run(second_);
    run(first_);
  }

 private:
  Map<CauchySlope> first_;
  Map<CauchyCurvature> second_;
};

}  // namespace pixmill

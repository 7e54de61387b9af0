// The weights along one side of a separable window: the caller's, a bell curve, or all 1.
#pragma once

#include "core/elementary.hpp"

namespace pixmill {

class Profile {
 public:
  Profile() = default;
  explicit Profile(const float* given) : given_(given) {}

  static Profile bell(int radius, double sigma) {
    Profile bell;
    bell.radius_ = radius;
    bell.falloff_ = static_cast<float>(greater(-0.5 / (sigma * sigma), -1e30));
    double sum = 0;
    for (int i = 0; i <= 2 * radius; ++i) sum += bell[i];
    bell.height_ = static_cast<float>(1 / sum);
    return bell;
  }

  PIXMILL_SHARED float operator[](int i) const {
    if (given_ != nullptr) return given_[i];
    if (radius_ == 0) return 1;
    return height_ * elementary::exp(falloff_ * static_cast<float>((i - radius_) * (i - radius_)));
  }

 private:
  const float* given_ = nullptr;
  int radius_ = 0;
  float falloff_ = 0;
  float height_ = 1;
};

}  // namespace pixmill

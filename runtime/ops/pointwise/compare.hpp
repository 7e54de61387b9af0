// A byte for each pixel: 255 where a test holds for all its channels, else 0.
#pragma once

#include "core/operands.hpp"
#include "core/rounding.hpp"
#include "core/status.hpp"

namespace pixmill {

class Ordering {
 public:
  explicit Ordering(Value<NppCmpOp> comparison) {
    const int code = comparison.value;
    if (code < NPP_CMP_LESS || code > NPP_CMP_GREATER) {
      fail(NPP_NOT_SUPPORTED_MODE_ERROR, "%s = %d is no NppCmpOp", comparison.name, code);
    }
    less_ = code <= NPP_CMP_LESS_EQ;
    more_ = code >= NPP_CMP_GREATER_EQ;
    equal_ = code != NPP_CMP_LESS && code != NPP_CMP_GREATER;
    constexpr int far = 1 << 16;
    least_ = less_ ? -far : equal_ ? 0 : 1;
    span_ = (more_ ? far : equal_ ? 0 : -1) - least_;
  }

  template <class T>
  PIXMILL_SHARED bool operator()(T a, T b) const {
#ifdef __CUDA_ARCH__
    if constexpr (std::integral<T>) {
      return static_cast<unsigned>(a - b - least_) <= span_;
    } else {
      return (a < b && less_) || (a == b && equal_) || (a > b && more_);
    }
#else
    // Without branches or widening, so that it vectorises and a vector holds more.
    if constexpr (std::integral<T>) {
      const T low = less_ ? lowest<T> : b, high = more_ ? highest<T> : b;
      const Npp8u equal = equal_, any = 1, none = 0;
      return ((lesser(greater(a, low), high) == a ? any : none) & (a == b ? equal : any)) != 0;
    }
    const Npp8u less = less_, equal = equal_, more = more_, none = 0;
    return ((a < b ? less : none) | (a == b ? equal : none) | (a > b ? more : none)) != 0;
#endif
  }

 private:
  bool less_, equal_, more_;
  // The differences of 16-bit integers that pass: one comparison instead of three on the GPU.
  int least_;
  unsigned span_;
};

struct Nearness {
  float epsilon;

  explicit Nearness(Value<float> given) : epsilon(given.value) {}
  PIXMILL_SHARED bool operator()(float a, float b) const { return std::fabs(a - b) <= epsilon; }
};

template <class Test, class T, int Channels, int Computed>
struct Compare {
  Test test;

  template <class Given>
  explicit Compare(const Given& given) : test(given) {}

  PIXMILL_SHARED Pixel<Npp8u, 1> operator()(Pixel<T, 2 * Channels> both) const {
    bool holds = true;
    for (int c = 0; c < Computed; ++c) holds &= test(both[c], both[Channels + c]);
    return {holds ? highest<Npp8u> : Npp8u{0}};
  }
};

template <class Test, class T, int Computed>
struct CompareC {
  Test test;
  Pixel<T, Computed> constants;

  template <class Given>
  CompareC(PerChannel<T> values, const Given& given) : test(given) {
    for (int c = 0; c < Computed; ++c) constants[c] = values[c];
  }

  PIXMILL_SHARED Pixel<Npp8u, 1> operator()(Pixel<T, Computed> pixel) const {
    bool holds = true;
    for (int c = 0; c < Computed; ++c) holds &= test(pixel[c], constants[c]);
    return {holds ? highest<Npp8u> : Npp8u{0}};
  }
};

}  // namespace pixmill

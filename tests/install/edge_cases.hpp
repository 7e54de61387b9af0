#pragma once

#include "core/view.hpp"

namespace pixmill {

struct Halve {
  PIXMILL_SHARED Pixel<float, 3> operator()(Pixel<Npp8u, 3> in) const {
    const auto half = [](float value) { return value / 2; };
    return {half(in[0]), half(in[1]), half(in[2])};
  }
};

}  // namespace pixmill

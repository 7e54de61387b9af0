// Porter-Duff composition, with NPP's roundings, for the references of two groups.
#pragma once

#include "families/pixels.hpp"

namespace harness {

// One channel of two pixels, and their alphas.
struct Layers {
  double first;
  double first_alpha;
  double second;
  double second_alpha;
};

Bounds composed_colour(Depth depth, int op, const Layers& layers);

}  // namespace harness

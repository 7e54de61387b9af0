#pragma once

#include "ops/histograms.hpp"

namespace pixmill {

inline void even_levels(Pointer<Npp32s> levels, Value<int> count, Value<Npp32s> lower,
                        Value<Npp32s> upper) {
  const EvenLevels even(bins_between(count), lower, upper);
  for (int k = 0; k < count.value; ++k) levels.data[k] = even[k];
}

}  // namespace pixmill

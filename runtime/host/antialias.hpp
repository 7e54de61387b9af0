#pragma once

#include "ops/antialias.hpp"

namespace pixmill {

inline void antialias_scratch(Value<NppiSize> source, Value<NppiSize> destination,
                              Pointer<int> bytes, Value<int> mode) {
  require_size(source.name, source.value);
  require_size(destination.name, destination.value);
  Antialias::require_antialiasing(mode);
  *bytes.data =
      antialias_scratch_bytes(destination.name, source.value.height, destination.value.width);
}

}  // namespace pixmill

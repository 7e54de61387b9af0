// A three-dimensional look-up table, interpolated along each axis in turn.
#pragma once

#include "core/operands.hpp"
#include "core/status.hpp"
#include "ops/colour/affine.hpp"

namespace pixmill {

class ColourCube {
 public:
  struct alignas(16) Axes {
    Npp8u level[3][256];
    Npp8u cell[3][256];  // of each value: the level at or below it, but never the last
  };

  Axes tables{};

  ColourCube(Pointer<Npp32u> values, PerChannel<Npp8u*> levels, PerChannel<int> counts)
      : values_(values.data), row_(counts[0]) {
    for (int c = 0; c < 3; ++c) {
      if (counts[c] < 2 || counts[c] > 256) {
        fail(NPP_LUT_NUMBER_OF_LEVELS_ERROR, "%s[%d] = %d is not from 2 to 256", counts.name, c,
             counts[c]);
      }
      for (int i = 0; i < counts[c]; ++i) {
        if (i > 0 && levels[c][i] <= levels[c][i - 1]) {
          fail(NPP_BAD_ARGUMENT_ERROR, "%s[%d][%d] = %d is not above the level before it",
               levels.name, c, i, levels[c][i]);
        }
        tables.level[c][i] = levels[c][i];
      }
      for (int value = 0, cell = 0; value < 256; ++value) {
        if (cell < counts[c] - 2 && value == levels[c][cell + 1]) ++cell;
        tables.cell[c][value] = static_cast<Npp8u>(cell);
      }
    }
    plane_ = counts[0] * counts[1];
  }

  PIXMILL_SHARED Bytes operator()(Bytes pixel, const Axes& axes) const {
    const int strides[] = {1, row_, plane_};
    const Npp32u* corner = values_;
    Floats along;
    for (int c = 0; c < 3; ++c) {
      const int cell = axes.cell[c][pixel[c]];
      const int start = axes.level[c][cell];
      const int width = axes.level[c][cell + 1] - start;
      along[c] =
          divide(static_cast<float>(lesser(pixel[c] - start, width)), static_cast<float>(width));
      corner += Index{cell} * strides[c];
    }
    const auto edge = [&](const Npp32u* first) {
      return mix(colour(first[0]), colour(first[1]), along[0]);
    };
    const auto face = [&](const Npp32u* first) {
      return mix(edge(first), edge(first + row_), along[1]);
    };
    const Floats rgb = mix(face(corner), face(corner + plane_), along[2]);
    return {round_half_away<Npp8u>(rgb[0]), round_half_away<Npp8u>(rgb[1]),
            round_half_away<Npp8u>(rgb[2])};
  }

 private:
  PIXMILL_SHARED static Floats colour(Npp32u entry) {
    return {static_cast<float>(entry & 255), static_cast<float>(entry >> 8 & 255),
            static_cast<float>(entry >> 16 & 255)};
  }

  PIXMILL_SHARED static Floats mix(Floats from, Floats to, float along) {
    for (int c = 0; c < 3; ++c) from[c] = std::fma(to[c] - from[c], along, from[c]);
    return from;
  }

  const Npp32u* values_;
  int row_;
  int plane_ = 0;
};

}  // namespace pixmill

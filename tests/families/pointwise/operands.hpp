// Draws the operands of the pointwise group.
#pragma once

#include "families/pixels.hpp"

namespace harness {

// Each scale factor once on ordinary values, and then the first four on extremes.
inline constexpr int ordinary_cases = 8;
inline constexpr int pointwise_cases = 12;

// The size, and whether the values are extreme.
void choose_scene(Draft& draft, int first_extreme = ordinary_cases);
// Adds an array to the argument, with numbers of every magnitude.
Array& draw_numbers(Draft& draft, const std::string& name, Depth depth, NppiSize size,
                    int channels);
// Every image and constant that is still unset.
void draw_operands(Draft& draft);
// All of that: the family `pointwise`.
void draw_pointwise(Draft& draft);

}  // namespace harness

// The masks of the fixed filters, as they lie on the image: unlike a caller's, they are not turned.
#pragma once

#include <array>

#include "core/operands.hpp"

namespace pixmill {

struct FixedMask {
  std::array<Npp8s, 9> small;
  std::array<Npp8s, 25> large{};  // for the functions that take eMaskSize
  int divisor = 1;
};

// clang-format off
inline constexpr FixedMask prewitt_horizontal{{-1, -1, -1,  0, 0, 0,  1, 1, 1}};
inline constexpr FixedMask prewitt_vertical{{-1, 0, 1,  -1, 0, 1,  -1, 0, 1}};
inline constexpr FixedMask scharr_horizontal{{-3, -10, -3,  0, 0, 0,  3, 10, 3}};
inline constexpr FixedMask scharr_vertical{{-3, 0, 3,  -10, 0, 10,  -3, 0, 3}};
inline constexpr FixedMask roberts_down{{-1, 0, 0,  0, 1, 0,  0, 0, 0}};
inline constexpr FixedMask roberts_up{{0, 0, -1,  0, 1, 0,  0, 0, 0}};
inline constexpr FixedMask sharpen{{-1, -1, -1,  -1, 16, -1,  -1, -1, -1}, {}, 8};
inline constexpr FixedMask sobel_horizontal{
    {-1, -2, -1,  0, 0, 0,  1, 2, 1},
    {-1, -4, -6, -4, -1,  -2, -8, -12, -8, -2,  0, 0, 0, 0, 0,  2, 8, 12, 8, 2,  1, 4, 6, 4, 1}};
inline constexpr FixedMask sobel_vertical{
    {-1, 0, 1,  -2, 0, 2,  -1, 0, 1},
    {-1, -2, 0, 2, 1,  -4, -8, 0, 8, 4,  -6, -12, 0, 12, 6,  -4, -8, 0, 8, 4,  -1, -2, 0, 2, 1}};
inline constexpr FixedMask sobel_horizontal_second{
    {1, 2, 1,  -2, -4, -2,  1, 2, 1},
    {1, 4, 6, 4, 1,  0, 0, 0, 0, 0,  -2, -8, -12, -8, -2,  0, 0, 0, 0, 0,  1, 4, 6, 4, 1}};
inline constexpr FixedMask sobel_vertical_second{
    {1, -2, 1,  2, -4, 2,  1, -2, 1},
    {1, 0, -2, 0, 1,  4, 0, -8, 0, 4,  6, 0, -12, 0, 6,  4, 0, -8, 0, 4,  1, 0, -2, 0, 1}};
inline constexpr FixedMask sobel_cross{
    {-1, 0, 1,  0, 0, 0,  1, 0, -1},
    {-1, -2, 0, 2, 1,  -2, -4, 0, 4, 2,  0, 0, 0, 0, 0,  2, 4, 0, -4, -2,  1, 2, 0, -2, -1}};
inline constexpr FixedMask laplace{
    {-1, -1, -1,  -1, 8, -1,  -1, -1, -1},
    {-1, -3, -4, -3, -1,  -3, 0, 6, 0, -3,  -4, 6, 20, 6, -4,  -3, 0, 6, 0, -3,  -1, -3, -4, -3, -1}};
inline constexpr FixedMask high_pass{
    {-1, -1, -1,  -1, 8, -1,  -1, -1, -1},
    {-1, -1, -1, -1, -1,  -1, -1, -1, -1, -1,  -1, -1, 24, -1, -1,
     -1, -1, -1, -1, -1,  -1, -1, -1, -1, -1}};
// clang-format on

}  // namespace pixmill

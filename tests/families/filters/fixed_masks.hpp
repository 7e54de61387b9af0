// The masks of the fixed filters, of which the gradient vectors are made too.
#pragma once

#include <cmath>

#include "families/windows.hpp"

namespace harness {

inline int radius_of(const Case& call) {
  return call.has("eMaskSize") && call["eMaskSize"][0] == double{NPP_MASK_SIZE_5_X_5} ? 2 : 1;
}

// Rows of weights, from two factors.
inline std::vector<Numbers> outer(const Numbers& down, const Numbers& across) {
  std::vector<Numbers> rows;
  for (const double factor : down) {
    for (double& weight : rows.emplace_back(across)) weight *= factor;
  }
  return rows;
}

inline std::vector<Numbers> mask_of(std::string_view op, int radius) {
  const bool is_large = radius == 2;
  const Numbers first = is_large ? Numbers{-1, -2, 0, 2, 1} : Numbers{-1, 0, 1};
  const Numbers second = is_large ? Numbers{1, 0, -2, 0, 1} : Numbers{1, -2, 1};
  const auto names = [op](std::string_view word) {
    return op.find(word) != std::string_view::npos;
  };
  Numbers smooth = is_large ? Numbers{1, 4, 6, 4, 1} : Numbers{1, 2, 1};
  if (names("Prewitt")) smooth = {1, 1, 1};
  if (names("Scharr")) smooth = {3, 10, 3};
  if (names("Horiz")) return outer(names("Second") ? second : first, smooth);
  if (names("Vert")) return outer(smooth, names("Second") ? second : first);
  if (names("Cross")) return outer(Numbers(first.rbegin(), first.rend()), first);
  if (names("RobertsDown")) return {{-1, 0, 0}, {0, 1, 0}, {0, 0, 0}};
  if (names("RobertsUp")) return {{0, 0, -1}, {0, 1, 0}, {0, 0, 0}};
  if (names("Laplace") && is_large) {
    const Numbers edge{-1, -3, -4, -3, -1}, inner{-3, 0, 6, 0, -3};
    return {edge, inner, {-4, 6, 20, 6, -4}, inner, edge};
  }
  std::vector<Numbers> rows(first.size(), Numbers(first.size(), -1));
  rows[radius][radius] = names("Sharpen") ? 16 : is_large ? 24 : 8;
  return rows;
}

template <class Sum = float>
float weighed(const WindowedSource& in, const std::vector<Numbers>& mask, int x, int y, int c) {
  const int radius = static_cast<int>(mask.size()) / 2;
  Sum sum = 0;
  for (int i = 0; i <= 2 * radius; ++i) {
    for (int j = 0; j <= 2 * radius; ++j) {
      const auto pixel = static_cast<Sum>(in.at(x + j - radius, y + i - radius, c));
      if (mask[i][j] != 0) sum = std::fma(pixel, static_cast<Sum>(mask[i][j]), sum);
    }
  }
  return static_cast<float>(sum);
}

}  // namespace harness

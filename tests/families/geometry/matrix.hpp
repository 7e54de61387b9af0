// Maps of the plane, for drawing warps and for judging them.
#pragma once

#include "harness/draft.hpp"

namespace harness {

struct Point {
  double x;
  double y;
};

struct Matrix {
  std::array<double, 9> m;

  Point operator()(Point p) const {
    const double depth = m[6] * p.x + m[7] * p.y + m[8];
    return {(m[0] * p.x + m[1] * p.y + m[2]) / depth, (m[3] * p.x + m[4] * p.y + m[5]) / depth};
  }

  Matrix inverse() const {
    const auto at = [this](int row, int column) { return m[row % 3 * 3 + column % 3]; };
    Matrix result{};
    for (int i = 0; i < 9; ++i) {
      const int row = i % 3;
      const int column = i / 3;
      result.m[i] = at(row + 1, column + 1) * at(row + 2, column + 2) -
                    at(row + 1, column + 2) * at(row + 2, column + 1);
    }
    const double determinant = m[0] * result.m[0] + m[1] * result.m[3] + m[2] * result.m[6];
    for (double& coefficient : result.m) coefficient /= determinant;
    return result;
  }

  // `first`, and then this.
  Matrix after(const Matrix& first) const {
    Matrix result{};
    for (int i = 0; i < 9; ++i) {
      for (int k = 0; k < 3; ++k) result.m[i] += m[i / 3 * 3 + k] * first.m[k * 3 + i % 3];
    }
    return result;
  }

  Numbers numbers(bool perspective) const { return {m.begin(), m.begin() + (perspective ? 9 : 6)}; }
};

}  // namespace harness

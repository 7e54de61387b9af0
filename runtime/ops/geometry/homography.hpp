// Plane-to-plane maps in double precision. An affine map is one whose last row is 0, 0, 1.
#pragma once

#include <array>

#include "core/portable.hpp"

namespace pixmill {

struct Vertex {
  double x;
  double y;
};

// The rows of the arrays that NPP's functions take.
using MatrixRow = double[3];
using QuadRow = double[2];

using Quad = std::array<Vertex, 4>;

struct Homography {
  double m[3][3]{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

  // From the first `rows` rows of a matrix.
  PIXMILL_SHARED static Homography of(const MatrixRow* matrix, int rows) {
    Homography map;
    for (int i = 0; i < 3 * rows; ++i) map.m[i / 3][i % 3] = matrix[i / 3][i % 3];
    return map;
  }

  PIXMILL_SHARED void write(MatrixRow* matrix, int rows) const {
    for (int i = 0; i < 3 * rows; ++i) matrix[i / 3][i % 3] = m[i / 3][i % 3];
  }

  PIXMILL_SHARED Vertex operator()(Vertex v) const {
    const double depth = row_times(2, v);
    return {row_times(0, v) / depth, row_times(1, v) / depth};
  }

  PIXMILL_SHARED double row_times(int i, Vertex v) const {
    return m[i][0] * v.x + m[i][1] * v.y + m[i][2];
  }

  PIXMILL_SHARED double determinant() const {
    return m[0][0] * cofactor(0, 0) + m[0][1] * cofactor(0, 1) + m[0][2] * cofactor(0, 2);
  }

  PIXMILL_SHARED Homography inverse() const {
    const double scale = determinant();
    Homography result;
    for (int i = 0; i < 9; ++i) result.m[i / 3][i % 3] = cofactor(i % 3, i / 3) / scale;
    return result;
  }

  // In single precision, as NPP has it: the linear part is rounded before the shift is worked out.
  PIXMILL_SHARED Homography affine_inverse() const {
    const auto rounded = [](double value) -> double {
      const volatile auto single = static_cast<float>(value);  // GCC 12 at -O3 drops a plain cast.
      return single;
    };
    Homography back = inverse();
    for (int i = 0; i < 2; ++i) {
      double* row = back.m[i];
      row[0] = rounded(row[0]);
      row[1] = rounded(row[1]);
      row[2] = rounded(-(row[0] * m[0][2] + row[1] * m[1][2]));
    }
    return back;
  }

  // `first`, then this map.
  Homography after(const Homography& first) const {
    Homography result;
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) {
        result.m[i][j] =
            m[i][0] * first.m[0][j] + m[i][1] * first.m[1][j] + m[i][2] * first.m[2][j];
      }
    }
    return result;
  }

 private:
  PIXMILL_SHARED double cofactor(int i, int j) const {
    const double* a = m[(i + 1) % 3];
    const double* b = m[(i + 2) % 3];
    return a[(j + 1) % 3] * b[(j + 2) % 3] - a[(j + 2) % 3] * b[(j + 1) % 3];
  }
};

// Anticlockwise on the screen about the origin, then shifted.
Homography rotation(double degrees, Vertex shift);

// Takes (0, 0), (1, 0), (1, 1) and, if `perspective`, (0, 1) to the quad's vertices.
Homography from_unit_square(const Quad& quad, bool perspective);

Quad quad_of(const QuadRow* rows);
// The centres of the corner pixels, clockwise from the top left.
Quad corners_of(NppiRect rect);
Quad image_of(const Quad& quad, const Homography& map);
// The least and the greatest corner of the bounding box.
std::array<Vertex, 2> bounds_of(const Quad& quad);

// Positive if the path through three vertices turns clockwise on the screen.
double turn(Vertex a, Vertex b, Vertex c);

}  // namespace pixmill

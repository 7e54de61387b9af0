// The geometry of Rotate, the warps and tiled Resize, worked out on the host.
#pragma once

#include <cmath>

#include "ops/geometry/homography.hpp"
#include "ops/geometry/rectangles.hpp"

namespace pixmill {

inline Quad transformed_roi(Value<NppiRect> roi, const Homography& map) {
  if (!has_pixels(roi.value)) refuse(NPP_SIZE_ERROR, roi, "has no pixels");
  return image_of(corners_of(roi.value), map);
}

template <std::size_t N>
void write_vertices(const std::array<Vertex, N>& vertices, QuadRow* out) {
  for (std::size_t i = 0; i < N; ++i) {
    out[i][0] = vertices[i].x;
    out[i][1] = vertices[i].y;
  }
}

// `Rows` is 2 for an affine matrix and 3 for a perspective one.
template <int Rows>
void matrix_quad(Value<NppiRect> roi, Pointer<QuadRow> out, Pointer<const MatrixRow> matrix) {
  write_vertices(transformed_roi(roi, Homography::of(matrix.data, Rows)), out.data);
}

template <int Rows>
void matrix_bound(Value<NppiRect> roi, Pointer<QuadRow> out, Pointer<const MatrixRow> matrix) {
  write_vertices(bounds_of(transformed_roi(roi, Homography::of(matrix.data, Rows))), out.data);
}

inline void rotation_quad(Value<NppiRect> roi, Pointer<QuadRow> out, Value<double> degrees,
                          Value<double> x_shift, Value<double> y_shift) {
  const Homography map = rotation(degrees.value, {x_shift.value, y_shift.value});
  write_vertices(transformed_roi(roi, map), out.data);
}

inline void rotation_bound(Value<NppiRect> roi, Pointer<QuadRow> out, Value<double> degrees,
                           Value<double> x_shift, Value<double> y_shift) {
  const Homography map = rotation(degrees.value, {x_shift.value, y_shift.value});
  write_vertices(bounds_of(transformed_roi(roi, map)), out.data);
}

// Unlike the functions above, NPP here puts the ROI's far corners one past its last pixels.
template <int Rows>
void matrix_to_quad(Value<NppiRect> roi, Pointer<const QuadRow> quad, Pointer<MatrixRow> out) {
  const auto [x, y, width, height] = roi.value;
  if (width < 2 || height < 2) refuse(NPP_RECTANGLE_ERROR, roi, "is less than 2 by 2");
  const Homography to_square{
      {{1.0 / width, 0, -1.0 * x / width}, {0, 1.0 / height, -1.0 * y / height}, {0, 0, 1}}};
  Homography map = from_unit_square(quad_of(quad.data), Rows == 3).after(to_square);
  if (const double scale = map.m[2][2]; scale != 0) {
    for (auto& row : map.m) {
      for (double& coefficient : row) coefficient /= scale;
    }
  }
  if (!std::isnormal(map.determinant())) {
    fail(NPP_COEFFICIENT_ERROR, "%s has three vertices in a line", quad.name);
  }
  map.write(out.data, Rows);
}

inline void tiled_source_offset(Value<NppiRect> source, Value<NppiRect> destination,
                                Pointer<NppiPoint> out) {
  for (const auto& roi : {source, destination}) {
    if (!has_pixels(roi.value)) refuse(NPP_RESIZE_NO_OPERATION_ERROR, roi, "has no pixels");
  }
  const auto scaled = [](int offset, int from, int to) {
    return truncate<int>(static_cast<float>(offset) *
                         (static_cast<float>(from) / static_cast<float>(to)));
  };
  *out.data = {scaled(destination.value.x, source.value.width, destination.value.width),
               scaled(destination.value.y, source.value.height, destination.value.height)};
}

}  // namespace pixmill

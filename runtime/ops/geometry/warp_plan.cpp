#include "ops/geometry/warp_plan.hpp"

#include <algorithm>
#include <cmath>

#include "ops/geometry/rectangles.hpp"

namespace pixmill {
namespace {

Position<float> narrowed(Vertex vertex) {
  return {static_cast<float>(vertex.x), static_cast<float>(vertex.y)};
}

// Writes the pixels whose position lies from `margin` before the ROI's first pixel to its last.
Sampling sampling_of(const WarpFrame& frame, NppiInterpolationMode mode, NppStatus miss,
                     float margin) {
  const Quad roi = corners_of(clip_source_roi(frame.source_roi, frame.source_size, miss));
  const Position<float> first = narrowed(roi[0]);
  const Position<float> last = narrowed(roi[2]);
  const NppiSize size = frame.source_size.value;
  return {.mode = mode,
          .area = frame.destination_roi.value,
          .written = {{first.x - margin, first.y - margin},
                      {std::nextafter(last.x, INFINITY), std::nextafter(last.y, INFINITY)}},
          .least = first,
          .last = {size.width - 1, size.height - 1}};
}

Sampling warp_sampling(const WarpFrame& frame, NppStatus miss) {
  const NppiInterpolationMode mode = require_mode(
      frame.interpolation,
      {NPPI_INTER_NN, NPPI_INTER_LINEAR, NPPI_INTER_CUBIC, NPPI_INTER_CUBIC2P_CATMULLROM});
  require_destination_roi(frame.destination_roi, true);
  return sampling_of(frame, mode, miss, 0);
}

Mapping mapping_of(Homography back, bool perspective) {
  if (perspective) {
    // A power of two changes no quotient, and keeps the depth in the range that divide() needs.
    int exponent = 0;
    const double* depth = back.m[2];
    std::frexp(std::abs(depth[0]) + std::abs(depth[1]) + std::abs(depth[2]), &exponent);
    for (auto& row : back.m) {
      for (double& coefficient : row) coefficient = std::ldexp(coefficient, -exponent);
    }
  }
  const auto row = [&back](int i) {
    return Mapping::Row{static_cast<float>(back.m[i][0]), static_cast<float>(back.m[i][1]),
                        static_cast<float>(back.m[i][2])};
  };
  Mapping mapping{};
  mapping.source_x = row(0);
  mapping.source_y = row(1);
  mapping.depth = row(2);
  mapping.has_depth = perspective;
  return mapping;
}

// NPP goes by way of a square of side 10, and its rounding there shows in the positions.
Homography affine_between(const Quad& from, const Quad& to) {
  constexpr Homography shrink{{{0.1, 0, 0}, {0, 0.1, 0}, {0, 0, 1}}};
  const Homography to_square = from_unit_square(from, false).after(shrink).affine_inverse();
  return from_unit_square(to, false).after(shrink).after(to_square);
}

// Whether one of a convex quadrangle's edges has all of `other` beyond it.
bool has_separating_edge(const Quad& quad, const Quad& other) {
  const double inward = turn(quad[0], quad[1], quad[2]);
  for (int i = 0; i < 4; ++i) {
    const auto is_beyond = [&](Vertex v) {
      return turn(quad[i], quad[(i + 1) % 4], v) * inward < 0;
    };
    if (std::ranges::all_of(other, is_beyond)) return true;
  }
  return false;
}

void require_meeting(const Quad& quad, Value<NppiRect> roi) {
  Quad outline = corners_of(roi.value);
  outline[1].x = outline[2].x += 1;
  outline[2].y = outline[3].y += 1;
  if (has_separating_edge(outline, quad) || has_separating_edge(quad, outline)) {
    refuse(NPP_WRONG_INTERSECTION_QUAD_WARNING, roi, "misses the quadrangle");
  }
}

Quad convex_quad(Pointer<const QuadRow> given) {
  const Quad quad = quad_of(given.data);
  for (int i = 0; i < 4; ++i) {
    const double here = turn(quad[i], quad[(i + 1) % 4], quad[(i + 2) % 4]);
    if (!(here * turn(quad[0], quad[1], quad[2]) > 0)) {
      fail(NPP_QUADRANGLE_ERROR, "%s is not convex at vertex %d", given.name, (i + 1) % 4);
    }
  }
  return quad;
}

}  // namespace

WarpPlan plan_rotation(const WarpFrame& frame, double degrees, Vertex shift) {
  const NppiInterpolationMode mode =
      require_mode(frame.interpolation,
                   {NPPI_INTER_NN, NPPI_INTER_LINEAR, NPPI_INTER_CUBIC, NPPI_INTER_CUBIC2P_BSPLINE,
                    NPPI_INTER_CUBIC2P_CATMULLROM, NPPI_INTER_CUBIC2P_B05C03});
  require_destination_roi(frame.destination_roi, false);
  WarpPlan plan{sampling_of(frame, mode, NPP_WRONG_INTERSECTION_ROI_WARNING, 0.5F),
                mapping_of(rotation(-degrees, {0, 0}), false), rotation(degrees, shift).inverse()};
  plan.mapping.pivot = narrowed(shift);
  const auto [low, high] =
      bounds_of(image_of(corners_of(frame.source_roi.value), rotation(degrees, shift)));
  require_meeting({low, {high.x, low.y}, high, {low.x, high.y}}, frame.destination_roi);
  return plan;
}

WarpPlan plan_matrix(const WarpFrame& frame, WarpKind kind, Pointer<const MatrixRow> coefficients) {
  const Sampling sampling = warp_sampling(frame, NPP_WRONG_INTERSECTION_ROI_ERROR);
  const bool perspective = kind.has_depth;
  const Homography map = Homography::of(coefficients.data, perspective ? 3 : 2);
  if (kind.runs_back) {
    return {sampling, mapping_of(map, perspective), map};
  }
  if (map.determinant() == 0 || !std::isfinite(map.determinant())) {
    fail(NPP_COEFFICIENT_ERROR, "%s has no inverse: its determinant is %g", coefficients.name,
         map.determinant());
  }
  return {sampling, mapping_of(perspective ? map.inverse() : map.affine_inverse(), perspective),
          map.inverse()};
}

WarpPlan plan_quads(const WarpFrame& frame, WarpKind kind, Pointer<const QuadRow> source,
                    Pointer<const QuadRow> destination) {
  const Sampling sampling = warp_sampling(frame, NPP_WRONG_INTERSECTION_QUAD_WARNING);
  const Quad from = convex_quad(source);
  Quad to = convex_quad(destination);
  require_meeting(from, frame.source_roi);
  require_meeting(to, frame.destination_roi);
  const bool perspective = kind.has_depth;
  const Homography exact =
      from_unit_square(from, perspective).after(from_unit_square(to, perspective).inverse());
  const Homography back = perspective ? exact : affine_between(from, to).affine_inverse();
  WarpPlan plan{sampling, mapping_of(back, perspective), exact};
  if (!perspective) {
    const Vertex fourth =
        from_unit_square(to, false)(from_unit_square(from, false).inverse()(from[3]));
    // Not hypot(), for which a wheel would need glibc 2.35.
    const double across = fourth.x - to[3].x, down = fourth.y - to[3].y;
    if (std::sqrt(across * across + down * down) > 1e-3) {
      plan.ignores_a_vertex = true;
      to[3] = fourth;
    }
  }
  if (turn(to[0], to[1], to[2]) < 0) std::ranges::reverse(to);
  plan.mapping.has_outline = true;
  std::ranges::transform(to, plan.mapping.outline, narrowed);
  return plan;
}

Sampling plan_remap(const WarpFrame& frame) {
  const NppiInterpolationMode mode =
      require_mode(frame.interpolation,
                   {NPPI_INTER_NN, NPPI_INTER_LINEAR, NPPI_INTER_CUBIC, NPPI_INTER_CUBIC2P_BSPLINE,
                    NPPI_INTER_CUBIC2P_CATMULLROM, NPPI_INTER_CUBIC2P_B05C03, NPPI_INTER_LANCZOS});
  Sampling sampling = sampling_of(frame, mode, NPP_WRONG_INTERSECTION_ROI_WARNING, 0.5F);
  Position<float>& high = sampling.written.high;
  high = {std::floor(high.x) + 1, std::floor(high.y) + 1};
  return sampling;
}

Sampling plan_warp_batch(const WarpFrame& frame) {
  const NppiInterpolationMode mode =
      require_mode(frame.interpolation, {NPPI_INTER_NN, NPPI_INTER_LINEAR, NPPI_INTER_CUBIC});
  if (!has_pixels(frame.destination_roi.value)) {
    refuse(NPP_RECTANGLE_ERROR, frame.destination_roi, "has no pixels");
  }
  require_destination_roi(frame.destination_roi, false);
  return sampling_of(frame, mode, NPP_RECTANGLE_ERROR, 0);
}

}  // namespace pixmill

#include "ops/geometry/homography.hpp"

#include <cmath>
#include <numbers>

namespace pixmill {

Homography rotation(double degrees, Vertex shift) {
  const double angle = degrees * std::numbers::pi / 180;
  const double cosine = std::cos(angle);
  const double sine = std::sin(angle);
  return {{{cosine, sine, shift.x}, {-sine, cosine, shift.y}, {0, 0, 1}}};
}

Homography from_unit_square(const Quad& quad, bool perspective) {
  const auto [a, b, c, d] = quad;
  if (!perspective) {
    return {{{b.x - a.x, c.x - b.x, a.x}, {b.y - a.y, c.y - b.y, a.y}, {0, 0, 1}}};
  }
  // How much deeper than a the vertices b and d lie.
  const double g = turn(a, c, d) / turn(b, c, d) - 1;
  const double h = turn(a, b, c) / turn(b, c, d) - 1;
  return {{{b.x - a.x + g * b.x, d.x - a.x + h * d.x, a.x},
           {b.y - a.y + g * b.y, d.y - a.y + h * d.y, a.y},
           {g, h, 1}}};
}

Quad quad_of(const QuadRow* rows) {
  Quad quad{};
  for (int i = 0; i < 4; ++i) quad[i] = {rows[i][0], rows[i][1]};
  return quad;
}

Quad corners_of(NppiRect rect) {
  const double left = rect.x;
  const double top = rect.y;
  const double right = left + rect.width - 1;
  const double bottom = top + rect.height - 1;
  return {{{left, top}, {right, top}, {right, bottom}, {left, bottom}}};
}

Quad image_of(const Quad& quad, const Homography& map) {
  return {map(quad[0]), map(quad[1]), map(quad[2]), map(quad[3])};
}

std::array<Vertex, 2> bounds_of(const Quad& quad) {
  Vertex low = quad[0];
  Vertex high = quad[0];
  for (const Vertex& vertex : quad) {
    low = {lesser(low.x, vertex.x), lesser(low.y, vertex.y)};
    high = {greater(high.x, vertex.x), greater(high.y, vertex.y)};
  }
  return {low, high};
}

double turn(Vertex a, Vertex b, Vertex c) {
  return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

}  // namespace pixmill

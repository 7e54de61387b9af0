// Naive warps, rotations and remaps.
#include <cmath>
#include <numbers>

#include "families/geometry/geometry.hpp"
#include "families/geometry/matrix.hpp"
#include "families/geometry/sampler.hpp"
#include "families/pixels.hpp"

namespace harness {
namespace {

// Of two rows or three.
Matrix matrix_of(const Array& coefficients) {
  Matrix map{{0, 0, 0, 0, 0, 0, 0, 0, 1}};
  for (std::size_t i = 0; i < coefficients.count(); ++i) map.m.at(i) = coefficients[i];
  return map;
}

// From destination pixels to positions in the source.
class Mapping {
 public:
  // `roundings` is how many floats lie on the way to each coefficient.
  explicit Mapping(const Matrix& back, double roundings = 1)
      : back_(back),
        roundings_(std::ranges::all_of(back.m, is_short) && back.m[6] == 0 && back.m[7] == 0 &&
                           back.m[8] == 1
                       ? 0
                       : roundings) {}

  std::array<Position, 2> operator()(Point p) const {
    const auto& m = back_.m;
    const auto terms = [&](int row) {
      return std::abs(m[3 * row] * p.x) + std::abs(m[3 * row + 1] * p.y) + std::abs(m[3 * row + 2]);
    };
    // The shift of an inverse is a sum itself, in which the other axis has a part.
    const double shifts = std::abs(m[2]) + std::abs(m[5]);
    const double depth = std::abs(m[6] * p.x + m[7] * p.y + m[8]);
    const auto along = [&](int row, double at) {
      return Position{at,
                      roundings_ * doubt_in(terms(row) + shifts + std::abs(at) * terms(2)) / depth};
    };
    const Point position = back_(p);
    return {along(0, position.x), along(1, position.y)};
  }

 private:
  Matrix back_;
  double roundings_;
};

// How far past the centres of the source ROI's outer pixels a position may lie.
struct Margins {
  double before = 0;
  double after = 0;  // not included, unless it is 0
};

Sampler sampler_of(const Case& call, std::size_t plane, Margins margins = {}) {
  const NppiRect roi = rect_of(call[call.has("oSrcROI") ? "oSrcROI" : "oSrcRectROI"]);
  const NppiSize size = call["pSrc"].size;
  const auto axis = [&](int origin, int length, int image) {
    const int last = std::min(origin + length, image) - 1;
    return SourceAxis{.lowest = origin - margins.before,
                      .highest = margins.after == 0 ? last : just_before(last + margins.after),
                      .first = 0,
                      .last = image - 1,
                      .least = 1.0 * origin};
  };
  return {call, plane, axis(roi.x, roi.width, size.width), axis(roi.y, roi.height, size.height)};
}

// Calls `write(sampler, destination, plane, pixel)` for each pixel of `area` in each plane.
template <class Write>
void for_pixels(Case& call, NppiRect area, Margins margins, Write write) {
  for (std::size_t plane = 0; Array& destination : call.arguments.at("pDst")) {
    Sampler sampler = sampler_of(call, plane, margins);
    for (int y = area.y; y < area.y + area.height; ++y) {
      for (int x = area.x; x < area.x + area.width; ++x) write(sampler, destination, plane, {x, y});
    }
    ++plane;
  }
}

Point point_of(NppiPoint pixel) { return {1.0 * pixel.x, 1.0 * pixel.y}; }

void warp(Case& call, const Matrix& back, Margins margins = {}) {
  const Mapping mapping(back);
  for_pixels(call, rect_of(call["oDstROI"]), margins,
             [&](Sampler& sampler, Array& destination, std::size_t, NppiPoint pixel) {
               const auto [x, y] = mapping(point_of(pixel));
               sampler.write(destination, pixel, x, y);
             });
}

void warp_forward(Case& call) { warp(call, matrix_of(call["aCoeffs"]).inverse()); }
void warp_back(Case& call) { warp(call, matrix_of(call["aCoeffs"])); }

void rotate(Case& call) {
  const double angle = call["nAngle"][0] * std::numbers::pi / 180;
  const Matrix forward{{std::cos(angle), std::sin(angle), call["nShiftX"][0], -std::sin(angle),
                        std::cos(angle), call["nShiftY"][0], 0, 0, 1}};
  warp(call, forward.inverse(), {.before = 0.5});
}

// Takes the three axes to a quadrangle's first three vertices and, in perspective, (1, 1, 1) to its
// fourth.
Matrix onto(const Array& quad, bool perspective) {
  Matrix map{{quad[0], quad[2], quad[4], quad[1], quad[3], quad[5], 1, 1, 1}};
  const Matrix back = map.inverse();
  for (int i = 0; perspective && i < 9; ++i) {
    const double* row = &back.m[i % 3 * 3];
    map.m[i] *= row[0] * quad[6] + row[1] * quad[7] + row[2];
  }
  return map;
}

// The distance from a convex quadrangle's nearest side; negative outside it.
double depth_in(const Array& quad, Point p) {
  const auto beside = [&](int i, Point q) {
    const Point side{quad[(i + 2) % 8] - quad[i], quad[(i + 3) % 8] - quad[i + 1]};
    return (side.x * (q.y - quad[i + 1]) - side.y * (q.x - quad[i])) / std::hypot(side.x, side.y);
  };
  const double inward = std::copysign(1, beside(0, {quad[4], quad[5]}));
  double depth = INFINITY;
  for (int i = 0; i < 8; i += 2) depth = std::min(depth, inward * beside(i, p));
  return depth;
}

template <bool Perspective>
void warp_quad(Case& call) {
  const Array& quad = call["aDstQuad"];
  const Mapping mapping(
      onto(call["aSrcQuad"], Perspective).after(onto(quad, Perspective).inverse()),
      Perspective ? 1 : 4);
  double extent = 0;
  for (int i = 0; i < 8; ++i) extent = std::max(extent, std::abs(quad[i]));
  const double doubt = doubt_in(2 * extent);
  for_pixels(call, rect_of(call["oDstROI"]), {},
             [&](Sampler& sampler, Array& destination, std::size_t, NppiPoint pixel) {
               const double depth = depth_in(quad, point_of(pixel));
               const auto [x, y] = mapping(point_of(pixel));
               if (depth >= -doubt) sampler.write(destination, pixel, x, y, depth <= doubt);
             });
}

void remap(Case& call) {
  const Array& xs = call["pXMap"];
  const Array& ys = call["pYMap"];
  const auto position = [](const Array& map, NppiPoint pixel) {
    return Position{map.at(pixel.x, pixel.y)};
  };
  for_pixels(call, whole(call.roi()), {.before = 0.5, .after = 1},
             [&](Sampler& sampler, Array& destination, std::size_t, NppiPoint pixel) {
               sampler.write(destination, pixel, position(xs, pixel), position(ys, pixel));
             });
}

void warp_batch(Case& call) {
  const NppiRect area = rect_of(call["oDstRectROI"]);
  std::vector<Mapping> mappings;
  for (const Array& back : call.arguments.at("aTransformedCoeffs"))
    mappings.emplace_back(matrix_of(back));
  for_pixels(call, area, {},
             [&](Sampler& sampler, Array& destination, std::size_t image, NppiPoint pixel) {
               const auto [x, y] = mappings[image](point_of({pixel.x - area.x, pixel.y - area.y}));
               sampler.write(destination, pixel, x, y);
             });
}

// An affine inverse is rounded to float on the way.
void invert_each(Case& call) {
  for (std::size_t image = 0; Array& stored : call.arguments.at("aTransformedCoeffs")) {
    const Matrix forward = matrix_of(call.arguments.at("pCoeffs")[image++]);
    const Matrix back = forward.inverse();
    const double terms = 2 * (1 + std::abs(forward.m[2]) + std::abs(forward.m[5]));
    for (std::size_t i = 0; i < stored.count(); ++i)
      stored.allow(i, within(back.m[i], stored.count() == 6 ? doubt_in(terms) : terms * 1e-14));
  }
}

const bool added = add_references({"WarpAffine", "WarpPerspective"}, warp_forward) &&
                   add_references({"WarpAffineBack", "WarpPerspectiveBack"}, warp_back) &&
                   add_reference("WarpAffineQuad", warp_quad<false>) &&
                   add_reference("WarpPerspectiveQuad", warp_quad<true>) &&
                   add_reference("Rotate", rotate) && add_reference("Remap", remap) &&
                   add_references({"WarpAffineBatch", "WarpPerspectiveBatch"}, warp_batch) &&
                   add_references({"WarpAffineBatchInit", "WarpPerspectiveBatchInit"}, invert_each);

}  // namespace
}  // namespace harness

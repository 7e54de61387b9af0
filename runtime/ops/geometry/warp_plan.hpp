// From the arguments of Rotate, Remap and the warps to a mapping and the set of pixels written.
#pragma once

#include "ops/geometry/homography.hpp"
#include "skeletons/sample/job.hpp"

namespace pixmill {

// From a destination pixel to its source position, in NPP's single-precision steps.
struct Mapping {
  struct Row {
    float x;
    float y;
    float constant;

    PIXMILL_SHARED float operator()(Position<float> p) const {
      return std::fma(x, p.x, y * p.y) + constant;
    }
  };

  Position<float> pivot;  // subtracted first
  Row source_x;
  Row source_y;
  Row depth;
  bool has_depth;
  bool has_outline;
  Position<float> outline[4];  // clockwise; pixels outside it have no position

  // Roughly, the source rows that a step to the right crosses.
  float slant() const { return depth.constant == 0 ? 0 : std::abs(source_y.x / depth.constant); }

  template <class Real, int N>
  PIXMILL_SHARED void locate(PixelRun run, Position<Real> (&positions)[N]) const {
    Position<float> pixels[N];
    Position<float> found[N];
    for (int n = 0; n < N; ++n) {
      pixels[n] = {static_cast<float>(run.x_of(n)) - pivot.x, static_cast<float>(run.y) - pivot.y};
      found[n] = {source_x(pixels[n]), source_y(pixels[n])};
    }
    if (has_depth) {
      for (int n = 0; n < N; ++n) {
        const float z = depth(pixels[n]);
        found[n] = {divide(found[n].x, z), divide(found[n].y, z)};
      }
    }
    if (has_outline && !is_outlined(pixels[0], pixels[N - 1].x)) {
      for (int n = 0; n < N; ++n)
        found[n].x = is_outlined(pixels[n], pixels[n].x) ? found[n].x : NAN;
    }
    for (int n = 0; n < N; ++n) positions[n] = {found[n].x, found[n].y};
  }

 private:
  // Of the row from `p` to `right`. Rounding keeps the order of products, so for each edge one of
  // the two ends decides.
  PIXMILL_SHARED bool is_outlined(Position<float> p, float right) const {
    bool inside = true;
    for (int i = 0; i < 4; ++i) {
      const Position<float> from = outline[i];
      const Position<float> to = outline[(i + 1) % 4];
      const float x = to.y > from.y ? right : p.x;
      inside &= (to.x - from.x) * (p.y - from.y) >= (to.y - from.y) * (x - from.x);
    }
    return inside;
  }
};

// What a position in double may be off by.
inline constexpr double exact_slack = 0x1p-30;

// Whether `back` takes a pixel to within `slack` of the source ROI, whose last pixel lies just
// before the end of `box`. It has no division, whose call would cost every kernel registers.
PIXMILL_SHARED bool lands_in(Box box, const Homography& back, Vertex pixel, Vertex slack) {
  const double depth = back.row_times(2, pixel);
  const auto holds = [&](int row, float low, float high, double by) {
    const double scaled = back.row_times(row, pixel);
    return (scaled - (low - by) * depth) * (scaled - (std::floor(high) + by) * depth) <= 0;
  };
  return holds(0, box.low.x, box.high.x, slack.x) && holds(1, box.low.y, box.high.y, slack.y);
}

struct WarpPlan {
  Sampling sampling;
  Mapping mapping;
  Homography exact;  // the mapping in double, for pixels that rounding takes just out of the source
  bool ignores_a_vertex = false;
};

// The arguments that every kind of warp has.
struct WarpFrame {
  Value<NppiSize> source_size;
  Value<NppiRect> source_roi;
  Value<NppiRect> destination_roi;
  Value<int> interpolation;
};

// What the coefficients or quadrangles of a function mean. Specs name one of the constants.
struct WarpKind {
  bool has_depth;
  bool runs_back;  // from the destination to the source
};

inline constexpr WarpKind affine_forward{.has_depth = false, .runs_back = false};
inline constexpr WarpKind affine_back{.has_depth = false, .runs_back = true};
inline constexpr WarpKind perspective_forward{.has_depth = true, .runs_back = false};
inline constexpr WarpKind perspective_back{.has_depth = true, .runs_back = true};

WarpPlan plan_rotation(const WarpFrame& frame, double degrees, Vertex shift);
WarpPlan plan_matrix(const WarpFrame& frame, WarpKind kind, Pointer<const MatrixRow> coefficients);
WarpPlan plan_quads(const WarpFrame& frame, WarpKind kind, Pointer<const QuadRow> source,
                    Pointer<const QuadRow> destination);
Sampling plan_remap(const WarpFrame& frame);
Sampling plan_warp_batch(const WarpFrame& frame);

}  // namespace pixmill

// Rotate, Remap and the warps. They differ only in data, and so share their kernels.
#pragma once

#include "core/plane_set.hpp"
#include "ops/geometry/warp_plan.hpp"

namespace pixmill {

// Where each pixel comes from, whatever the images.
template <class Coordinate>
class Locator {
 public:
  Sampling sampling{};

  // Rotate
  Locator(Value<NppiSize> size, Value<NppiRect> from_roi, Value<NppiRect> to_roi,
          Value<double> degrees, Value<double> x_shift, Value<double> y_shift, Value<int> mode)
      : Locator(plan_rotation({size, from_roi, to_roi, mode}, degrees.value,
                              {x_shift.value, y_shift.value})) {}

  // WarpAffine, WarpPerspective and their Back forms
  Locator(Value<NppiSize> size, Value<NppiRect> from_roi, Value<NppiRect> to_roi,
          Pointer<const MatrixRow> matrix, Value<int> mode, Value<WarpKind> kind)
      : Locator(plan_matrix({size, from_roi, to_roi, mode}, kind.value, matrix)) {}

  // Their Quad forms
  Locator(Value<NppiSize> size, Value<NppiRect> from_roi, Pointer<const QuadRow> from_quad,
          Value<NppiRect> to_roi, Pointer<const QuadRow> to_quad, Value<int> mode,
          Value<WarpKind> kind)
      : Locator(plan_quads({size, from_roi, to_roi, mode}, kind.value, from_quad, to_quad)) {}

  // Remap
  Locator(const Roi& roi, const Image<const Coordinate>& x_map,
          const Image<const Coordinate>& y_map, Value<NppiSize> size, Value<NppiRect> from_roi,
          Value<int> mode)
      : sampling(plan_remap(
            {size, from_roi, {roi.name, {0, 0, roi.size.width, roi.size.height}}, mode})),
        x_map_(x_map.view(roi.size.width)),
        y_map_(y_map.view(roi.size.width)) {}

  void warn() const {
    if (ignores_a_vertex_) {
      fail(NPP_AFFINE_QUAD_INCORRECT_WARNING, "no affine map fits the fourth vertex of aDstQuad");
    }
  }

  float slant() const { return mapping_.slant(); }
  PIXMILL_SHARED const Mapping& mapping() const { return mapping_; }
  // Null but for Remap.
  PIXMILL_SHARED View<const Coordinate> x_map() const { return x_map_; }
  View<const Coordinate> y_map() const { return y_map_; }

  PIXMILL_SHARED bool is_exactly_inside(int /*image*/, NppiPoint pixel) const {
    return x_map_.data == nullptr &&
           lands_in(sampling.written, exact_, {1.0 * pixel.x, 1.0 * pixel.y},
                    {exact_slack, exact_slack});
  }

  template <class Real, int N>
  PIXMILL_SHARED void locate(int /*image*/, PixelRun run, Position<Real> (&positions)[N]) const {
    if (x_map_.data == nullptr) return mapping_.locate(run, positions);
    const Coordinate* xs = x_map_.row(run.y) + run.x;
    const Coordinate* ys = y_map_.row(run.y) + run.x;
    for (int n = 0; n < N; ++n) {
      positions[n] = {};
      if (run.has(n)) {
        positions[n] = {static_cast<Real>(xs[n * run.spacing]),
                        static_cast<Real>(ys[n * run.spacing])};
      }
    }
  }

 private:
  explicit Locator(const WarpPlan& plan)
      : sampling(plan.sampling),
        mapping_(plan.mapping),
        exact_(plan.exact),
        ignores_a_vertex_(plan.ignores_a_vertex) {}

  Mapping mapping_{};
  Homography exact_{};
  bool ignores_a_vertex_ = false;
  View<const Coordinate> x_map_{};
  View<const Coordinate> y_map_{};
};

template <class T>
using LocatorFor = Locator<std::conditional_t<std::is_same_v<T, Npp64f>, Npp64f, Npp32f>>;

// One image, packed or planar.
template <class T, int Channels>
class Transform : public LocatorFor<T> {
 public:
  static constexpr bool takes_frames = true;

  using Element = T;
  static constexpr int channels = Channels;
  static constexpr bool may_be_planar = Channels == 1 && !std::is_same_v<T, Npp16f>;
  // Only Remap offers it, and Remap lacks these depths.
  static constexpr bool offers_lanczos = !std::is_same_v<T, Npp16f> && !std::is_same_v<T, Npp32s>;

  template <class Source, class Destination, class... Rest>
  Transform(const Source& from, const Destination& to, const Rest&... rest)
      : LocatorFor<T>(rest...) {
    place(from, to);
  }

  // Remap
  template <class Source, class Map, class Destination, class... Rest>
  Transform(const Roi& roi, const Source& from, const Map& x_map, const Map& y_map,
            const Destination& to, const Rest&... rest)
      : LocatorFor<T>(roi, x_map, y_map, rest...) {
    place(from, to);
  }

  static constexpr int count() { return 1; }

  PIXMILL_SHARED int planes() const { return source_.count; }
  PIXMILL_SHARED bool keeps_alpha() const { return destination_.keeps_alpha; }
  PIXMILL_SHARED View<const T> source(int /*image*/, int plane) const { return source_[plane]; }
  PIXMILL_SHARED View<T> destination(int /*image*/, int plane) const { return destination_[plane]; }

 private:
  template <class Source, class Destination>
  void place(const Source& from, const Destination& to) {
    const Sampling& plan = this->sampling;
    source_ = {from, Index{plan.last.x} + 1, plan.last.y + 1};
    destination_ = {to, plan.area.x + plan.area.width, plan.area.y + plan.area.height};
  }

  PlaneSet<const T> source_;
  PlaneSet<T> destination_;
};

}  // namespace pixmill

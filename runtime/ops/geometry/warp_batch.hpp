// WarpAffineBatch and WarpPerspectiveBatch, and the functions that prepare their lists.
#pragma once

#include "core/batch.hpp"
#include "ops/geometry/warp_plan.hpp"

namespace pixmill {

template <class Entry>
inline constexpr int matrix_rows = std::extent_v<decltype(Entry::aTransformedCoeffs)>;

// Stores the inverse of each entry's matrix in the entry. A singular one writes no pixel later.
template <class Entry>
class InvertBatch {
 public:
  InvertBatch(List<Entry> list, Value<unsigned> size)
      : list_(list.data), count_(batch_size(size)) {}

  PIXMILL_SHARED int count() const { return count_; }

  PIXMILL_SHARED void operator()(int i) const {
    constexpr int rows = matrix_rows<Entry>;
    const auto map = Homography::of(reinterpret_cast<const MatrixRow*>(list_[i].pCoeffs), rows);
    (rows == 2 ? map.affine_inverse() : map.inverse()).write(list_[i].aTransformedCoeffs, rows);
  }

 private:
  Entry* list_;
  int count_;
};

// Unlike a single warp, a batch counts destination pixels from the ROI's corner, in doubles.
template <class T, int Channels>
class TransformBatch {
 public:
  using Element = T;
  static constexpr int channels = Channels;
  static constexpr bool may_be_planar = false;
  static constexpr bool offers_lanczos = false;

  Sampling sampling;

  template <class Entry>
  TransformBatch(Value<NppiSize> size, Value<NppiRect> from, Value<NppiRect> to, Value<int> mode,
                 List<Entry> list, Value<unsigned> count)
      : sampling(plan_warp_batch({size, from, to, mode})),
        sources_(ImageList::sources(list.data)),
        destinations_(ImageList::destinations(list.data)),
        has_depth_(matrix_rows<Entry> == 3),
        count_(batch_size(count)),
        keeps_alpha_(list.layout.keeps_alpha()) {}

  static void warn() {}
  int count() const { return count_; }
  static constexpr float slant() { return 0; }

  PIXMILL_SHARED static constexpr int planes() { return 1; }
  PIXMILL_SHARED bool keeps_alpha() const { return keeps_alpha_; }
  PIXMILL_SHARED View<const T> source(int image, int /*plane*/) const {
    return sources_.view<const T>(image);
  }
  PIXMILL_SHARED View<T> destination(int image, int /*plane*/) const {
    return destinations_.view<T>(image);
  }

  template <int N>
  PIXMILL_SHARED void locate(int image, PixelRun run, Position<float> (&positions)[N]) const {
    const Homography back = inverse(image);
    const Vertex first{1.0 * (run.x - sampling.area.x), 1.0 * (run.y - sampling.area.y)};
    const auto pixel = [&](int n) { return Vertex{first.x + n * run.spacing, first.y}; };
    Vertex found[N];
    for (int n = 0; n < N; ++n)
      found[n] = {back.row_times(0, pixel(n)), back.row_times(1, pixel(n))};
    if (has_depth_) {
      for (int n = 0; n < N; ++n) {
        const double nearness = 1 / back.row_times(2, pixel(n));
        found[n] = {found[n].x * nearness, found[n].y * nearness};
      }
    }
    for (int n = 0; n < N; ++n)
      positions[n] = {static_cast<float>(found[n].x), static_cast<float>(found[n].y)};
  }

  // The list holds an affine inverse only to a float's precision, so that much is allowed for.
  PIXMILL_SHARED bool is_exactly_inside(int image, NppiPoint at) const {
    const Homography back = inverse(image);
    const Vertex pixel{1.0 * (at.x - sampling.area.x), 1.0 * (at.y - sampling.area.y)};
    const auto slack = [&](const MatrixRow& row) {
      const double terms =
          std::abs(row[0]) * pixel.x + std::abs(row[1]) * pixel.y + std::abs(row[2]);
      return has_depth_ ? exact_slack : 0x1p-22 * terms;
    };
    return lands_in(sampling.written, back, pixel, {slack(back.m[0]), slack(back.m[1])});
  }

 private:
  // An entry begins with its source.
  template <class Entry>
  PIXMILL_SHARED Homography inverse_in(int image) const {
    return Homography::of(sources_.field<Entry>(image, 0).aTransformedCoeffs, matrix_rows<Entry>);
  }

  PIXMILL_SHARED Homography inverse(int image) const {
    return has_depth_ ? inverse_in<NppiWarpPerspectiveBatchCXR>(image)
                      : inverse_in<NppiWarpAffineBatchCXR>(image);
  }

  ImageList sources_;
  ImageList destinations_;
  bool has_depth_;
  int count_;
  bool keeps_alpha_;
};

}  // namespace pixmill

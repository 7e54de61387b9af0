// Warps that write every pixel, from a source that goes on past its edges.
#pragma once

#include "core/bordered.hpp"
#include "ops/geometry/warp_plan.hpp"

namespace pixmill {

// The source's value at any position.
template <class T>
class EndlessImage {
 public:
  EndlessImage(const Image<const T>& from, Value<NppiSize> size, Value<int> mode,
               Value<NppiBorderType> type, PerChannel<T> fill)
      : border_(checked_border(size, {"", {0, 0}}, type)),
        view_(from.view(size.value.width, size.value.height)),
        channels_(from.layout.channels),
        mode_(mode.value),
        fill_(fill) {
    if (type.value == NPP_BORDER_NONE) {
      fail(NPP_NOT_SUPPORTED_MODE_ERROR, "%s = %d, but a warp needs a border", type.name,
           type.value);
    }
    if (mode_ == NPPI_INTER_CUBIC2P_CATMULLROM) {
      cubic_ = {0, 0.5F};
    } else if (mode_ != NPPI_INTER_NN && mode_ != NPPI_INTER_LINEAR && mode_ != NPPI_INTER_CUBIC) {
      fail(NPP_INTERPOLATION_ERROR, "%s = %d is not nearest, linear, cubic or Catmull-Rom",
           mode.name, mode_);
    }
  }

  PIXMILL_SHARED int channels() const { return channels_; }

  PIXMILL_SHARED void read(Vertex at, T* pixel) const {
    constexpr double farthest = 1 << 30;
    if (!(std::fabs(at.x) <= farthest && std::fabs(at.y) <= farthest)) {
      for (int c = 0; c < channels_; ++c) pixel[c] = fill_[Channel{c}];
    } else if (mode_ == NPPI_INTER_NN) {
      blend(Taps<1>{Nearest()(at.x).first, {1}}, Taps<1>{Nearest()(at.y).first, {1}}, pixel);
    } else if (mode_ == NPPI_INTER_LINEAR) {
      blend(taps_at(Linear(), at.x), taps_at(Linear(), at.y), pixel);
    } else {
      blend(taps_at(cubic_, at.x), taps_at(cubic_, at.y), pixel);
    }
  }

 private:
  // The weights are floats, which far from the origin would have no bits left for the fraction.
  template <class Filter>
  PIXMILL_SHARED static Taps<Filter::size> taps_at(const Filter& filter, double position) {
    const auto [whole, fraction] = Split(position);
    auto taps = filter(static_cast<float>(fraction));
    taps.first += whole;
    return taps;
  }

  template <int Size>
  PIXMILL_SHARED void blend(const Taps<Size>& across, const Taps<Size>& down, T* pixel) const {
    int columns[Size];
    const T* rows[Size];
    for (int i = 0; i < Size; ++i) {
      columns[i] = border_.column(across.first + i);
      const int row = border_.row(down.first + i);
      rows[i] = row == Border::nowhere ? nullptr : view_.row(row);
    }
    PIXMILL_ROLLED
    for (int c = 0; c < channels_; ++c) {
      float sum = 0;
      T first{};
      bool is_flat = true;
      for (int i = 0; i < Size; ++i) {
        float line = 0;
        for (int j = 0; j < Size; ++j) {
          const bool is_inside = rows[i] != nullptr && columns[j] != Border::nowhere;
          const T value =
              is_inside ? rows[i][Index{columns[j]} * channels_ + c] : fill_[Channel{c}];
          if (i == 0 && j == 0) first = value;
          is_flat &= value == first;
          // So that a fill of NaN stays out of the pixels on the edge.
          if (across.weight[j] != 0) line = std::fma(widen<float>(value), across.weight[j], line);
        }
        if (down.weight[i] != 0) sum = std::fma(line, down.weight[i], sum);
      }
      // Float weights sum to 1 only roughly, which integers round away.
      pixel[c] = !std::integral<T> && is_flat ? first : round_half_away<T>(sum);
    }
  }

  Border border_;
  View<const T> view_;
  int channels_;
  int mode_;
  Cubic cubic_;
  ChannelValues<T> fill_;
};

template <class T>
class WarpPastEdges {
 public:
  using Source = Image<const T>;
  static constexpr bool takes_frames = true;

  // By a matrix
  WarpPastEdges(const Roi& roi, const Source& from, const Image<T>& to, Value<NppiSize> size,
                Pointer<const MatrixRow> matrix, Value<int> mode, Value<NppiBorderType> type,
                PerChannel<T> fill, Value<WarpKind> kind)
      : WarpPastEdges(roi, {from, size, mode, type, fill}, to) {
    const Homography given = Homography::of(matrix.data, kind.value.has_depth ? 3 : 2);
    if (!std::isnormal(given.determinant())) {
      fail(NPP_COEFFICIENT_ERROR, "%s has no inverse", matrix.name);
    }
    back_ = kind.value.runs_back ? given : given.inverse();
  }

  // By a turn
  WarpPastEdges(const Roi& roi, const Source& from, const Image<T>& to, Value<NppiSize> size,
                Value<double> degrees, Value<double> x_shift, Value<double> y_shift,
                Value<int> mode, Value<NppiBorderType> type, PerChannel<T> fill)
      : WarpPastEdges(roi, {from, size, mode, type, fill}, to) {
    for (const Value<double>& given : {degrees, x_shift, y_shift}) {
      if (!std::isfinite(given.value)) {
        fail(NPP_COEFFICIENT_ERROR, "%s = %g is not finite", given.name, given.value);
      }
    }
    back_ = rotation(degrees.value, {x_shift.value, y_shift.value}).inverse();
  }

  // By maps
  WarpPastEdges(const Roi& roi, const Source& from, const Image<const float>& x_map,
                const Image<const float>& y_map, const Image<T>& to, Value<NppiSize> size,
                Value<int> mode, Value<NppiBorderType> type, PerChannel<T> fill)
      : WarpPastEdges(roi, {from, size, mode, type, fill}, to) {
    x_map_ = x_map.view(size_.width);
    y_map_ = y_map.view(size_.width);
  }

  PIXMILL_SHARED Index count() const { return Index{size_.width} * size_.height; }
  static constexpr int item_cost() { return 40; }

  PIXMILL_SHARED void operator()(Index i) const {
    const auto y = static_cast<int>(i / size_.width);
    const auto x = static_cast<int>(i - Index{y} * size_.width);
    const Vertex at = x_map_.data != nullptr ? Vertex{x_map_.row(y)[x], y_map_.row(y)[x]}
                                             : back_({1.0 * x, 1.0 * y});
    source_.read(at, destination_.row(y) + Index{x} * source_.channels());
  }

 private:
  WarpPastEdges(const Roi& roi, const EndlessImage<T>& source, const Image<T>& to)
      : source_(source), destination_(to.view(roi.size.width)), size_(roi.size) {}

  EndlessImage<T> source_;
  View<T> destination_;
  NppiSize size_;
  Homography back_;
  View<const float> x_map_{}, y_map_{};
};

}  // namespace pixmill

// Resize: sampling in which a pixel's column alone decides its source column, and likewise its row.
//
// The op offers count() frames, each a plane or an image of a batch. Scale is the model.
#pragma once

#include "core/op_job.hpp"
#include "core/operands.hpp"
#include "skeletons/sample/pixel_access.hpp"

namespace pixmill {

struct ResizeAxis {
  float scale;
  float offset;
  int start;  // the index of the first pixel written
  int count;  // of pixels written
  int last;   // the last source pixel that may be read

  // Of the pixel `i` past the first one written.
  PIXMILL_SHARED float position(int i) const {
    return std::fma(scale, static_cast<float>(start + i), offset);
  }

  template <class Filter>
  PIXMILL_SHARED Taps<Filter::size> taps(const Filter& filter, int i) const {
    // Before the first pixel NPP's linear filter still reads the second, as a NaN there shows.
    return filter(std::is_same_v<Filter, Linear> ? std::fmax(position(i), 0.0F) : position(i));
  }
};

// The source pixels under one destination pixel, for super-sampling.
struct Footprint {
  float from;
  float to;
  int begin;
  int end;

  PIXMILL_SHARED Footprint(const ResizeAxis& axis, int i)
      : from(axis.position(i)),
        to(from + axis.scale),
        begin(greater(round_down(from), 0)),
        end(lesser(-round_down(-to), axis.last + 1)) {}

  PIXMILL_SHARED int count() const { return end - begin; }

  // How much of it lies past the source's edges, unless that is no more than rounding.
  PIXMILL_SHARED float overhang() const {
    const float outside = std::fmax(to - static_cast<float>(end), 0.0F) + std::fmax(-from, 0.0F);
    return outside > 0x1p-21F * (to + 1) ? outside : 0;
  }

  PIXMILL_SHARED float share_of(int pixel) const {
    const auto edge = static_cast<float>(pixel);
    return std::fmin(to, edge + 1) - std::fmax(from, edge);
  }
};

template <class T>
struct ResizeFrame {
  View<const T> source;  // from position 0
  View<T> destination;   // from the first pixel written
  ResizeAxis x;
  ResizeAxis y;

  // In an integer. Any error shows in a float.
  static constexpr float visible_error = 0.4F;

  // The mean of the source under a pixel.
  template <class Access, class Under = Footprint>
  PIXMILL_SHARED auto average(Access access, const Under& columns, const Under& rows) const {
    constexpr int channels = Access::channels;
    using Sum = typename Summand<T>::Sum;
    using Sums = Pixel<Sum, channels>;
    Sums sums{};
    Sums last{};
    Sum area = 0;
    sweep(access, columns, rows, [&](float weight, const Sums& pixel) {
      for (int c = 0; c < channels; ++c) sums[c] = multiply_add<Sum>(weight, pixel[c], sums[c]);
      if constexpr (std::is_same_v<Sum, double>) area += weight;
      last = pixel;
    });
    if constexpr (std::is_same_v<Sum, float>)
      area = (x.scale - columns.overhang()) * (y.scale - rows.overhang());
    const Sum per_area = 1 / area;

    // Where rounding may have moved the mean of a flat patch, and it would show, a second look
    // tells.
    const Sum doubt = this->doubt(area, per_area);
    const Sum unit = Summand<T>::gain(1.0F);
    Sum visible = 0;
    if constexpr (std::integral<T>) visible = visible_error * (unit * Summand<T>::enter(1));
    Pixel<bool, channels> is_flat;
    bool may_be_flat = false;
    for (int c = 0; c < channels; ++c) {
      sums[c] *= per_area;
      const Sum off = std::fabs(sums[c] - unit * last[c]);
      is_flat[c] = off > visible && off <= doubt * std::fabs(unit * last[c]);
      may_be_flat |= is_flat[c];
    }
    if (may_be_flat) {
      sweep(access, columns, rows, [&](float /*weight*/, const Sums& pixel) {
        for (int c = 0; c < channels; ++c) is_flat[c] &= pixel[c] == last[c];
      });
      for (int c = 0; c < channels; ++c) sums[c] = is_flat[c] ? unit * last[c] : sums[c];
    }
    Pixel<T, channels> mean;
    for (int c = 0; c < channels; ++c) mean[c] = Summand<T>::template leave<true>(sums[c]);
    return mean;
  }

  // Rounded shares can move the mean of a flat patch by this share of its value.
  template <class Sum>
  PIXMILL_SHARED Sum doubt(Sum area, Sum per_area) const {
    const float edges = static_cast<float>(x.last) * y.scale + static_cast<float>(y.last) * x.scale;
    return 0x1p-21F * multiply_add<Sum>(edges, per_area, area + 8);
  }

 private:
  // Calls `visit(weight, pixel)` for each source pixel under a destination pixel.
  template <class Access, class Under, class Visit>
  PIXMILL_SHARED void sweep(Access access, const Under& columns, const Under& rows,
                            Visit visit) const {
    using Blend = Blend<T, Access::channels, 2>;
    for (int j = 0; j < rows.count(); ++j) {
      const int row = rows.begin + j;
      const float row_weight = Summand<T>::gain(rows.share_of(row));
      const auto start = access.row(source, row, 0, y.last);
      for (int i = 0; i < columns.count(); ++i) {
        visit(columns.share_of(columns.begin + i) * row_weight,
              Blend::enter(access.load(access.tap(start, columns.begin, i, x.last))));
      }
    }
  }
};

template <class Op>
concept ResizeOp = requires(const Op& op, int index) {
  Op::channels;
  Op::offers_lanczos;
  op.mode;
  op.keeps_alpha;
  op.count();
  { op.frame(index) } -> std::convertible_to<ResizeFrame<typename Op::Element>>;
  op.largest();    // the size of the largest destination
  op.row_scale();  // source rows for each destination row
};

template <class Op>
struct Resize : OpJob<Op> {
  static_assert(ResizeOp<Op>);
  using OpJob<Op>::OpJob;
};

}  // namespace pixmill

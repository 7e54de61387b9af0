// An item is two pixels of the destination, one above the other.
#pragma once

#include "core/half.hpp"
#include "ops/geometry/rectangles.hpp"
#include "ops/geometry/wide_filter.hpp"

namespace pixmill {

template <class T, int Channels>
class ResizeAntialias {
  static constexpr int rows = 2;

 public:
  static constexpr bool takes_frames = true;

  ResizeAntialias(const Roi& roi, const Image<const T>& from, const Image<T>& to,
                  Value<NppiSize> size, Value<NppiRect> crop, Value<int> mode)
      : destination_(to.view(roi.size.width)), size_(roi.size), filter_(filter_of(mode)) {
    const NppiRect part = crop_of(crop, size);
    source_ = from.view(size.value.width, size.value.height).at(Index{part.x} * Channels, part.y);
    x_ = {0, static_cast<double>(part.width) / size_.width, part.width};
    y_ = {0, static_cast<double>(part.height) / size_.height, part.height};
  }

  PIXMILL_SHARED Index count() const { return Index{size_.width} * divide_up(size_.height, rows); }
  Index item_cost() const {
    return static_cast<Index>(50 * greater(x_.scale, 1.0) * greater(y_.scale, 1.0));
  }

  PIXMILL_SHARED void operator()(Index item) const {
    const auto x = static_cast<int>(item % size_.width);
    const auto top = static_cast<int>(item / size_.width) * rows;
    WideTaps down[rows];
    for (int r = 0; r < rows; ++r)
      down[r] = y_.taps(filter_, top + lesser(r, size_.height - 1 - top));
    const auto load = [source = source_.at(0, 0)](int column, int row) {
      const T* elements = source.row(row) + Index{column} * Channels;
      Pixel<float, Channels> pixel;
      for (int c = 0; c < Channels; ++c) pixel[c] = widen<float>(elements[c]);
      return pixel;
    };
    // Float weights sum to 1 only roughly, which integers round away.
    const WideTaps across = x_.taps(filter_, x);
    const auto first = load(across.begin, down[0].begin);
    Pixel<bool, Channels> varies{};
    const auto fetch = [&](int column, int row) {
      const auto pixel = load(column, row);
      for (int c = 0; c < Channels; ++c) varies[c] |= pixel[c] != first[c];
      return pixel;
    };
    const auto between = [](float value) { return as_stored(value); };
    Pixel<float, Channels> results[rows];
    filter_widely(results, filter_, across, down, fetch, between);
    for (int r = 0; r < rows; ++r) {
      if (r >= size_.height - top) break;
      T* out = destination_.row(top + r) + Index{x} * Channels;
      for (int c = 0; c < Channels; ++c)
        out[c] = rounded(std::integral<T> || varies[c] ? results[r][c] : first[c]);
    }
  }

 private:
  PIXMILL_SHARED static T rounded(float value) {
    return truncate<T>(std::integral<T> ? value + 0.5F : value);
  }

  // Pillow stores integers between its passes, which cuts off the first one's overshoot. It may
  // round a tie either way, and left as it is, a tie is within a half of both.
  PIXMILL_SHARED static float as_stored(float value) {
    if constexpr (std::integral<T>) {
      value = clamped<float>(value, 0, highest<T>);
      const float whole = widen<float>(rounded(value));
      return std::fabs(std::fabs(value - whole) - 0.5F) < 1e-3F ? value : whole;
    } else {
      return value;
    }
  }

  static WideFilter filter_of(Value<int> mode) {
    if (mode.value == NPPI_INTER_LINEAR) return WideFilter::triangle;
    if (mode.value == NPPI_INTER_CUBIC) return WideFilter::catmull_rom;
    if (mode.value == NPPI_INTER_LANCZOS) return WideFilter::lanczos;
    fail(NPP_INTERPOLATION_ERROR, "%s = %d is not linear, cubic or Lanczos", mode.name, mode.value);
  }

  View<const T> source_{};
  View<T> destination_;
  NppiSize size_;
  WideFilter filter_;
  WideAxis x_{}, y_{};
};

}  // namespace pixmill

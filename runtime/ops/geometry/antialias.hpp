// Lanczos resizing with a filter that widens as the image shrinks: along rows into scratch, and
// then down its columns.
#pragma once

#include "core/convention.hpp"
#include "ops/geometry/rectangles.hpp"
#include "skeletons/each/job.hpp"
#include "skeletons/sample/interpolation.hpp"

namespace pixmill {

class WideLanczos {
 public:
  WideLanczos(Value<double> factor, int length) : last_(length - 1) {
    if (!(factor.value * highest<int> > 1)) {
      fail(NPP_RESIZE_FACTOR_ERROR, "%s = %g leaves no pixel", factor.name, factor.value);
    }
    scale_ = 1 / factor.value;
    narrowing_ = static_cast<float>(lesser(factor.value, 1.0));
    reach_ = 3 * greater(scale_, 1.0);
  }

  // Pixel `i` of N lines, which share their weights. `at(line, position)` reads a source pixel.
  template <int N, class At>
  PIXMILL_SHARED Pixel<float, N> sample(int i, At at) const {
    const double centre = lesser<double>((i + 0.5) * scale_ - lead_, last_ + 0.5);
    const int first = greater(round_down(centre - reach_) + 1, 0);
    const int last = lesser(round_down(centre + reach_), last_);
    const auto lead = static_cast<float>(first - centre);
    Pixel<float, N> sums{};
    float total = 0;
    for (int tap = 0; tap <= last - first; ++tap) {
      const float weight = lanczos_at(std::abs(lead + static_cast<float>(tap)) * narrowing_);
      total += weight;
      for (int n = 0; n < N; ++n) sums[n] = std::fma(weight, at(n, first + tap), sums[n]);
    }
    for (int n = 0; n < N; ++n) sums[n] = divide(sums[n], total);
    return sums;
  }

 private:
  int last_;
  double scale_, reach_;
  double lead_ = follows(convention::shifted_antialiasing) ? 1 : 0.5;
  float narrowing_;
};

// One pass. An item is one position of several lines that lie `spacing` apart.
template <class In, class Out, bool AlongRows>
struct LanczosPass {
  static constexpr int lines = 8;

  View<const In> source;
  View<Out> destination;
  NppiSize size;  // of the destination
  WideLanczos filter;

  PIXMILL_SHARED int line_count() const { return AlongRows ? size.height : size.width; }
  PIXMILL_SHARED int spacing() const { return divide_up(line_count(), lines); }
  PIXMILL_SHARED Index count() const {
    return Index{spacing()} * (AlongRows ? size.width : size.height);
  }

  PIXMILL_SHARED void operator()(Index item) const {
    const int across = AlongRows ? size.width : spacing();
    const auto x = static_cast<int>(item % across);
    const auto y = static_cast<int>(item / across);
    // Past the last line, that one is done again.
    const auto line = [&](int n) {
      return lesser((AlongRows ? y : x) + n * spacing(), line_count() - 1);
    };
    const auto sums = filter.sample<lines>(AlongRows ? x : y, [&](int n, int position) {
      return widen<float>(AlongRows ? source.row(line(n))[position]
                                    : source.row(position)[line(n)]);
    });
    for (int n = 0; n < lines && (AlongRows ? y : x) + n * spacing() < line_count(); ++n) {
      (AlongRows ? destination.row(line(n))[x] : destination.row(y)[line(n)]) =
          round_half_away<Out>(sums[n]);
    }
  }
};

inline int antialias_scratch_bytes(const char* name, int source_height, int destination_width) {
  const Index bytes = Index{source_height} * destination_width * Index{sizeof(float)};
  if (bytes > highest<int>) {
    fail(NPP_SIZE_ERROR, "%s: %d rows of %d floats pass 2 GiB", name, source_height,
         destination_width);
  }
  return static_cast<int>(bytes);
}

class Antialias {
 public:
  Antialias(const Image<const Npp8u>& source, const Image<Npp8u>& destination,
            Value<NppiSize> source_size, Value<NppiRect> roi, Value<NppiRect> to,
            Value<double> x_factor, Value<double> y_factor, Pointer<Npp8u> scratch, Value<int> mode)
      : from_(clip_source_roi(roi, source_size, NPP_WRONG_INTERSECTION_ROI_WARNING)),
        between_(rows_in(scratch, to, from_.height)),
        rows_(RowPass{
            source.view(source_size.value.width, source_size.value.height).at(from_.x, from_.y),
            between_,
            {to.value.width, from_.height},
            {x_factor, from_.width}}),
        columns_(ColumnPass{between_.as<const float>(),
                            destination.view(to.value.width, to.value.height),
                            {to.value.width, to.value.height},
                            {y_factor, from_.height}}) {
    require_antialiasing(mode);
  }

  static void require_antialiasing(Value<int> mode) {
    if (mode.value != NPPI_INTER_LANCZOS3_ADVANCED) {
      fail(NPP_NOT_IMPLEMENTED_ERROR, "%s = %d is not NPPI_INTER_LANCZOS3_ADVANCED", mode.name,
           mode.value);
    }
  }

  template <class Run>
  void steps(Run run) const {
    run(rows_);
    run(columns_);
  }

 private:
  using RowPass = LanczosPass<Npp8u, float, true>;
  using ColumnPass = LanczosPass<float, Npp8u, false>;

  static View<float> rows_in(Pointer<Npp8u> scratch, Value<NppiRect> to, int rows) {
    require_destination_roi(to, false);
    require_aligned(scratch.name, scratch.data, alignof(float));
    return {reinterpret_cast<float*>(scratch.data),
            antialias_scratch_bytes(to.name, rows, to.value.width) / rows};
  }

  NppiRect from_;
  View<float> between_;
  Each<RowPass> rows_;
  Each<ColumnPass> columns_;
};

inline void antialias_scratch(Value<NppiSize> source, Value<NppiSize> destination,
                              Pointer<int> bytes, Value<int> mode) {
  require_size(source.name, source.value);
  require_size(destination.name, destination.value);
  Antialias::require_antialiasing(mode);
  *bytes.data =
      antialias_scratch_bytes(destination.name, source.value.height, destination.value.width);
}

}  // namespace pixmill

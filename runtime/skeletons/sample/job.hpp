// Sample: each pixel is interpolated at a position of its own, or left alone if that is outside.
//
// The op holds a Sampling, finds positions with locate(), and offers count() images of planes()
// planes. Transform is the model.
#pragma once

#include "core/op_job.hpp"
#include "core/operands.hpp"
#include "skeletons/sample/pixel_access.hpp"

namespace pixmill {

template <class Real>
struct Position {
  Real x;
  Real y;
};

// Evenly spaced pixels of a destination row.
struct PixelRun {
  int x;
  int y;
  int spacing;
  int columns_left;  // in the area, from x

  PIXMILL_SHARED int x_of(int n) const { return x + n * spacing; }
  PIXMILL_SHARED bool has(int n) const { return n * spacing < columns_left; }
};

// Holds its low edges, but neither its high edges nor NaN.
struct Box {
  Position<float> low;
  Position<float> high;

  template <class Real>
  PIXMILL_SHARED bool holds(Position<Real> p) const {
    return p.x >= low.x && p.y >= low.y && p.x < high.x && p.y < high.y;
  }
};

template <class T, class Filter>
using PositionFor = Position<std::conditional_t<std::is_same_v<T, Npp64f>, double, float>>;

template <int Size, class Weight = float>
struct Window {
  Taps<Size, Weight> across;
  Taps<Size, Weight> down;
};

template <class Filter, class Real>
PIXMILL_SHARED Window<Filter::size, Real> window_of(const Filter& filter, Position<Real> p) {
  return {filter(p.x), filter(p.y)};
}

struct Sampling {
  NppiInterpolationMode mode;
  NppiRect area;          // of the destination
  Box written;            // the positions whose pixels are written
  Position<float> least;  // a position before this moves up to it
  NppiPoint last;         // the source's last pixel

  // The positions that are written, do not move, and have every tap in the image with `margin`
  // columns to spare.
  Box inner(int taps, int margin) const {
    const auto before = static_cast<float>(greater(taps / 2 - 1, 0));
    const int after = (taps - 1) / 2;
    const auto end = [after](int last_pixel) {
      constexpr int exact_in_float = 1 << 23;
      return static_cast<float>(lesser(last_pixel, exact_in_float) - after);
    };
    return {{greater(least.x, before + static_cast<float>(margin)), greater(least.y, before)},
            {lesser(written.high.x, end(last.x - margin)), lesser(written.high.y, end(last.y))}};
  }

  // Calls `use` with the window of a position that is written.
  template <class Filter, class Real, class Use>
  PIXMILL_SHARED void with_window(const Filter& filter, Position<Real> p, const Use& use) const {
    p = {greater<Real>(p.x, least.x), greater<Real>(p.y, least.y)};
    if constexpr (std::is_same_v<Filter, Cubic>) {
      const NppiPoint at{round_down(p.x), round_down(p.y)};
      const bool fits = at.x >= 1 && at.y >= 1 && at.x <= last.x - 2 && at.y <= last.y - 2;
      // Where its window leaves the image, a CUBIC2P filter gives way to the linear one.
      if (filter.has_parameters() && !fits) return use(window_of(Linear(), p));
    }
    use(window_of(filter, p));
  }
};

// A bit for each pixel of the run that is written. Rounding may have taken a position just past the
// box, and then an op that knows better decides.
template <class Op, class Real, int N>
PIXMILL_SHARED unsigned written_pixels(const Op& op, int image, PixelRun run,
                                       const Position<Real> (&positions)[N]) {
  const auto within = [&](Box box) {
    unsigned bits = 0;
    for (int n = 0; n < N; ++n) bits |= run.has(n) && box.holds(positions[n]) ? 1U << n : 0;
    return bits;
  };
  const auto [low, high] = op.sampling.written;
  unsigned written = within({low, high});
  if constexpr (requires { op.is_exactly_inside(image, NppiPoint{}); }) {
    constexpr float doubt = 0.25F;
    const unsigned near =
        within({{low.x - doubt, low.y - doubt}, {high.x + doubt, high.y + doubt}});
    PIXMILL_ROLLED
    for (int n = 0; (near & ~written) >> n != 0; ++n) {
      if (((near & ~written) >> n & 1) != 0 && op.is_exactly_inside(image, {run.x_of(n), run.y}))
        written |= 1U << n;
    }
  }
  return written;
}

template <class Op, class Real>
PIXMILL_SHARED bool is_written(const Op& op, int image, NppiPoint pixel, Position<Real> position) {
  const Position<Real> positions[] = {position};
  return written_pixels(op, image, {pixel.x, pixel.y, 1, 1}, positions) != 0;
}

template <class Op>
concept SampleOp = requires(const Op& op, int image, int plane, Position<float> (&positions)[1]) {
  typename Op::Element;
  Op::channels;
  Op::offers_lanczos;
  Op::may_be_planar;
  { op.sampling } -> std::convertible_to<Sampling>;
  op.count();
  op.planes();
  op.keeps_alpha();
  op.source(image, plane);
  op.destination(image, plane);
  op.locate(image, PixelRun{}, positions);
  op.slant();  // source rows crossed for each step along a destination row
  op.warn();
};

// One image and not a list. It locates by arithmetic, unless it has maps.
template <class Op>
concept SamplesOneImage = requires(const Op& op) {
  op.x_map();
  op.y_map();
};

template <class Op>
struct Sample : OpJob<Op> {
  static_assert(SampleOp<Op>);
  using OpJob<Op>::OpJob;

  void warn() const { this->op.warn(); }
};

}  // namespace pixmill

// A measure of the template against each window of the source, channel by channel.
//
// Both back ends keep one order. The template is cut into pieces, which are taken in row order. In
// a piece, each source row is an Op::Line, which take()s its values from left to right and is
// shared by the windows that cover it. An Op::Window begins as zeros and add()s those values column
// by column, each from the top, and then merge()s its lines. If Op::centres, taps have the
// template's mean taken off.
//
// Pixels become Op::Real as they are fetched, so their type is data.
//
// A large template is a LargeMatch instead, unless its pixels are doubles.
#pragma once

#include "core/cursor.hpp"
#include "ops/statistics/matching/large/totals.hpp"

namespace pixmill {

template <class Op>
struct MatchingJob : MatchImages {
  using Real = typename Op::Real;
  using Summary = TemplateSummary<Real>;
  static constexpr int piece_width = 16;
  static constexpr int piece_height = 6;
  // A warp's lanes share the sums for a summary.
  static constexpr int summary_lanes = 32;

  // Whether a LargeMatch has this measure, and is as accurate.
  static constexpr bool may_be_large = std::same_as<Real, float> && requires { Op::measure; };

  Real inverse_area = static_cast<Real>(1 / area());

  using MatchImages::MatchImages;

  bool is_large() const { return area() >= LargeMatch::least_area; }

  // Each block sums the template up for itself.
  static std::size_t scratch_bytes(NppiSize /*size*/) { return 1; }

  template <class Use>
  PIXMILL_SHARED auto with_pixel_type(Use use) const {
    return MatchImages::with_pixel_type<Real>(use);
  }

  PIXMILL_SHARED Real tap(int x, int y, int channel) const {
    return with_pixel_type([&]<class T>(T) -> Real {
      return reinterpret_cast<const T*>(pattern.row(y))[x * layout.channels + channel];
    });
  }

  PIXMILL_SHARED Real centred_tap(int x, int y, int channel, const Summary& summary) const {
    const Real value = tap(x, y, channel);
    return Op::centres ? static_cast<Real>(value - summary.centre) : value;
  }

  // Of a lane's taps, less the origin: their sum, and that of their squares.
  PIXMILL_SHARED Pixel<double, 2> lane_sums(int lane, int channel) const {
    const double from = origin(channel);
    Pixel<double, 2> sums{};
    Cursor at(lane, summary_lanes, pattern_size.width);
    for (; at.is_above(pattern_size.height); at.advance()) {
      const double value = tap(at.x, at.y, channel) - from;
      sums = {sums[0] + value, std::fma(value, value, sums[1])};
    }
    return sums;
  }

  PIXMILL_SHARED Summary summary(Pixel<double, 2> sums, int channel) const {
    const double mean = Op::centres ? sums[0] / area() : 0;
    return Summary::of(origin(channel) + mean, Op::centres ? sums[1] - mean * sums[0] : sums[1]);
  }

 private:
  PIXMILL_SHARED double origin(int channel) const { return Op::centres ? tap(0, 0, channel) : 0; }
};

}  // namespace pixmill

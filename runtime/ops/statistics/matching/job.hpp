// A measure of the template against each window of the source, channel by channel.
//
// Both back ends keep one order. The template is cut into pieces, which are taken in row order. In
// a piece, each source row is an Op::Line, which take()s its values from left to right and is
// shared by the windows that cover it. An Op::Window begins as zeros and add()s those values column
// by column, each from the top, and then merge()s its lines. If Op::centres, taps have the
// template's mean taken off.
//
// Pixels become Op::Real as they are fetched, so their type is data.
#pragma once

#include "core/cursor.hpp"
#include "core/operands.hpp"
#include "core/rounding.hpp"
#include "core/status.hpp"
#include "ops/statistics/matching/op.hpp"
#include "ops/statistics/matching/overlap.hpp"

namespace pixmill {

template <class Op>
struct MatchingJob {
  using Real = typename Op::Real;
  using Summary = TemplateSummary<Real>;
  static constexpr int piece_width = 16;
  static constexpr int piece_height = 6;
  // A warp's lanes share the sums for a summary.
  static constexpr int summary_lanes = 32;

  enum class Depth { k8u, k8s, k16u, real };

  View<const std::byte> source;
  View<const std::byte> pattern;
  View<std::byte> destination;
  NppiSize source_size;
  NppiSize pattern_size;
  Overlap::Frame frame;
  Layout layout;
  Depth depth;
  bool writes_bytes;
  float scale_up = 1;
  float scale_down = 1;
  Real inverse_area;

  template <class T, class Result, class... Rest>
  MatchingJob(const Roi& source_roi, const Roi& pattern_roi, const Image<const T>& image,
              const Image<const T>& taps, const Image<Result>& results, const Rest&... rest)
      : source(image.view(source_roi.size.width, source_roi.size.height)
                   .template as<const std::byte>()),
        pattern(taps.view(pattern_roi.size.width, pattern_roi.size.height)
                    .template as<const std::byte>()),
        source_size(source_roi.size),
        pattern_size(pattern_roi.size),
        layout(image.layout),
        depth(std::same_as<T, Real>    ? Depth::real
              : std::same_as<T, Npp8u> ? Depth::k8u
              : std::same_as<T, Npp8s> ? Depth::k8s
                                       : Depth::k16u),
        writes_bytes(std::same_as<Result, Npp8u>),
        inverse_area(static_cast<Real>(1 / area())) {
    const auto take = [&]<class Other>(const Other& operand) {
      if constexpr (std::same_as<Other, Value<Overlap>>) {
        frame = operand.value.frame(source_roi, pattern_roi);
      } else if constexpr (std::same_as<Other, Value<int>>) {
        const int factor = clamped(operand.value, -127, 127);
        (factor < 0 ? scale_up : scale_down) = std::ldexp(1.0F, -factor);
      }
    };
    (take(rest), ...);
    destination = results.view(frame.size.width, frame.size.height).template as<std::byte>();
  }

  // Each block sums the template up for itself.
  static std::size_t scratch_bytes(NppiSize /*size*/) { return 1; }

  // Calls `use` with a value of the pixels' type.
  template <class Use>
  PIXMILL_SHARED auto with_pixel_type(Use use) const {
    if constexpr (std::same_as<Real, float>) {
      if (depth == Depth::k8u) return use(Npp8u{});
      if (depth == Depth::k8s) return use(Npp8s{});
      if (depth == Depth::k16u) return use(Npp16u{});
    }
    return use(Real{});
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

  // Truncated before it is scaled down, as in NPP, but after it is scaled up.
  PIXMILL_SHARED Npp8u to_byte(float result) const {
    if (scale_down == 1) return truncate<Npp8u>(result * scale_up);
    return round_to_even<Npp8u>(std::trunc(result) * scale_down);
  }

 private:
  PIXMILL_SHARED double area() const {
    return static_cast<double>(pattern_size.width) * pattern_size.height;
  }
  PIXMILL_SHARED double origin(int channel) const { return Op::centres ? tap(0, 0, channel) : 0; }
};

}  // namespace pixmill

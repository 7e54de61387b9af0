#include "families/geometry/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "families/pixels.hpp"

namespace harness {
namespace {

constexpr Bounds anything{-INFINITY, INFINITY};

bool has_two_parameters(int mode) {
  return mode == NPPI_INTER_CUBIC2P_BSPLINE || mode == NPPI_INTER_CUBIC2P_CATMULLROM ||
         mode == NPPI_INTER_CUBIC2P_B05C03;
}

double mitchell_netravali(double b, double c, double d) {
  if (d < 1) return (((12 - 9 * b - 6 * c) * d - 18 + 12 * b + 6 * c) * d * d + 6 - 2 * b) / 6;
  return ((((-b - 6 * c) * d + 6 * b + 30 * c) * d - 12 * b - 48 * c) * d + 8 * b + 24 * c) / 6;
}

double weight_at(int mode, double d) {
  switch (mode) {
    case NPPI_INTER_LINEAR:
      return 1 - d;
    case NPPI_INTER_CUBIC:  // Lagrange's polynomial through four pixels
      return (d - 1) * (d - 2) * (d < 1 ? (d + 1) / 2 : (3 - d) / 6);
    case NPPI_INTER_CUBIC2P_BSPLINE:
      return mitchell_netravali(1, 0, d);
    case NPPI_INTER_CUBIC2P_CATMULLROM:
      return mitchell_netravali(0, 0.5, d);
    case NPPI_INTER_CUBIC2P_B05C03:
      return mitchell_netravali(0.5, 0.3, d);
    default:
      return lanczos(d);
  }
}

// Windows change, and the written part ends, only at quarters of a pixel.
bool straddles_a_change(Position p, double span) {
  const auto straddles = [&](double at) {
    return std::floor(4 * (at - p.doubt)) != std::floor(4 * (at + p.doubt));
  };
  return straddles(p.at) || straddles(p.at + span);
}

Bounds hull(Bounds a, Bounds b) {
  if (std::isnan(a.low) && std::isnan(b.low)) return a;
  if (std::isnan(a.low) || std::isnan(b.low)) return anything;
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

}  // namespace

bool is_short(double coefficient) { return std::fmod(coefficient * 64, 1) == 0; }

double just_before(double end) { return std::nextafter(end, -INFINITY); }

double lanczos(double distance) {
  static const Numbers samples = [] {
    Numbers table(302);
    table[0] = 1;
    for (int i = 1; i < 300; ++i) {
      const double angle = std::numbers::pi * i / 100;
      if (i % 100 != 0) table[i] = 3 * std::sin(angle) * std::sin(angle / 3) / (angle * angle);
    }
    return table;
  }();
  const double place = std::min(distance, 3.0) * 100;
  const auto i = static_cast<int>(place);
  return samples[i] + (place - i) * (samples[i + 1] - samples[i]);
}

Sampler::Sampler(const Case& call, std::size_t plane, SourceAxis x, SourceAxis y)
    : mode_(static_cast<int>(call["eInterpolation"][0])),
      x_(x),
      y_(y),
      computed_(computed_channels(call.parameter("pDst"))) {
  const Array& source = call.arguments.at("pSrc").at(plane);
  size_ = source.size;
  depth_ = source.depth;
  channels_ = source.channels;
  source_.resize(source.count());
  for (std::size_t i = 0; i < source_.size(); ++i) source_[i] = source[i];
}

void Sampler::find_taps(std::vector<Tap>& taps, int mode, const SourceAxis& axis, double at) const {
  taps.clear();
  const auto add = [&](int pixel, double weight) {
    taps.push_back({std::clamp(pixel, axis.first, axis.last), weight});
  };
  if (mode == NPPI_INTER_NN) return add(static_cast<int>(std::floor(at + 0.5)), 1.0);
  if (mode == NPPI_INTER_LINEAR) at = std::max<double>(at, axis.first);
  const auto whole = static_cast<int>(std::floor(at));
  if (mode_ == NPPI_INTER_SUPER) {
    const double end = at + axis.span;
    const double inside = std::min(end, axis.last + 1.0) - std::max<double>(at, axis.first);
    for (int i = std::max(whole, axis.first); i < end && i <= axis.last; ++i)
      add(i, (std::min(end, i + 1.0) - std::max<double>(at, i)) / inside);
    return;
  }
  const int reach = mode == NPPI_INTER_LINEAR ? 1 : mode == NPPI_INTER_LANCZOS ? 3 : 2;
  double total = 0;
  for (int i = whole + 1 - reach; i <= whole + reach; ++i) {
    add(i, weight_at(mode, std::abs(at - i)));
    total += taps.back().weight;
  }
  for (Tap& tap : taps) tap.weight /= total;
}

// False where nothing is written.
bool Sampler::find_window(double x, double y) {
  if (!(x >= x_.lowest && x <= x_.highest && y >= y_.lowest && y <= y_.highest)) return false;
  x = std::max(x, x_.least);
  y = std::max(y, y_.least);
  const bool fits = x >= 1 && y >= 1 && x < size_.width - 2 && y < size_.height - 2;
  const int mode = has_two_parameters(mode_) && !fits ? NPPI_INTER_LINEAR : mode_;
  find_taps(across_, mode, x_, x);
  find_taps(down_, mode, y_, y);
  return true;
}

Bounds Sampler::blend(int channel, double doubt) const {
  double sum = 0;
  double largest = 0;
  for (const Tap& row : down_) {
    for (const Tap& column : across_) {
      const double value =
          source_[(std::size_t{1} * row.pixel * size_.width + column.pixel) * channels_ + channel];
      // Rounding decides the sign of a tiny weight, and so that of its infinite product.
      if (std::isinf(value) &&
          std::min(std::abs(row.weight), std::abs(column.weight)) < 1e-4 + 4 * doubt)
        return anything;
      sum += row.weight * column.weight * value;
      largest = std::max(largest, std::abs(value));
    }
  }
  if (mode_ == NPPI_INTER_NN) return {sum, sum};
  if (std::isinf(sum) && (across_.size() > 2 || mode_ == NPPI_INTER_SUPER) && depth_ != Depth::k16f)
    sum = std::copysign(highest(depth_), sum);
  if (std::isinf(largest)) return {sum, sum};
  // No filter's result changes by more than this, for a step of one pixel.
  const double slope = 4 * largest / std::min({1.0, x_.span, y_.span});
  const double error = slope * doubt + 2e-6 * largest + 1e-43;
  if (is_float(depth_)) return {sum - error, sum + error};
  return {std::round(sum - error), std::round(sum + error)};
}

void Sampler::write(Array& destination, NppiPoint pixel, Position x, Position y, bool may_stay) {
  const std::size_t start = destination.index(pixel.x, pixel.y);
  std::array<std::optional<Bounds>, 4> found;
  const auto widen = [&](int c, Bounds more) { found[c] = hull(found[c].value_or(more), more); };
  const int columns = straddles_a_change(x, x_.span) ? 1 : 0;
  const int rows = straddles_a_change(y, y_.span) ? 1 : 0;
  for (int i = -rows; i <= rows; ++i) {
    for (int j = -columns; j <= columns; ++j) {
      const bool is_written = find_window(x.at + j * x.doubt, y.at + i * y.doubt);
      may_stay |= !is_written;
      for (int c = 0; is_written && c < computed_; ++c) widen(c, blend(c, x.doubt + y.doubt));
    }
  }
  for (int c = 0; c < computed_ && found[c]; ++c) {
    if (may_stay) widen(c, {destination[start + c], destination[start + c]});
    destination.allow(start + c, found[c].value_or(anything));
  }
}

}  // namespace harness

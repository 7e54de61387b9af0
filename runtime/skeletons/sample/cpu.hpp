#pragma once

#include <functional>

#include "cpu/parallel.hpp"
#include "skeletons/sample/channel_access.hpp"
#include "skeletons/sample/job.hpp"

namespace pixmill {
namespace cpu {

// Pixels of a row that go through each stage together.
inline constexpr int sample_run = 64;

template <class Position>
using LocateRun = std::function<void(PixelRun, Position (&)[sample_run])>;
template <class Position>
using IsWritten = std::function<bool(NppiPoint, Position)>;

// For linear interpolation away from the image's edges. The taps are copied out, in pixels of
// `Lanes` elements, so that the arithmetic runs over plain arrays.
template <class T, int Lanes, class Position>
void sample_inner_run(const Position (&positions)[sample_run], View<const T> source, T* out,
                      Layout layout) {
  const Index channels = Lanes == 1 ? 1 : layout.channels;
  int lefts[sample_run], tops[sample_run];
  using Real = decltype(Position::x);
  Real across[sample_run], down[sample_run];
  for (int n = 0; n < sample_run; ++n) {
    // As Split, but no position here is negative or huge.
    lefts[n] = static_cast<int>(positions[n].x), tops[n] = static_cast<int>(positions[n].y);
    across[n] = positions[n].x - lefts[n];
    down[n] = positions[n].y - tops[n];
  }
  T taps[2][2][sample_run * Lanes];
  Real fractions[2][sample_run * Lanes];
  for (int n = 0; n < sample_run; ++n) {
    for (int i = 0; i < 2; ++i) {
      const T* pixel = source.row(tops[n] + i) + lefts[n] * channels;
      for (int j = 0; j < 2; ++j)
        std::memcpy(&taps[i][j][n * Lanes], pixel + j * channels, Lanes * sizeof(T));
    }
    for (int c = 0; c < Lanes; ++c)
      fractions[0][n * Lanes + c] = across[n], fractions[1][n * Lanes + c] = down[n];
  }
  T results[sample_run * Lanes];
  for (int k = 0; k < sample_run * Lanes; ++k) {
    using Blend = Blend<T, 1, 2>;
    const auto weights = [&](int axis) {
      return Taps<2, Real>{0, {1 - fractions[axis][k], fractions[axis][k]}};
    };
    const auto row = [&](int i) {
      return Blend::across(weights(0), [&](int j) { return Blend::enter(&taps[i][j][k]); });
    };
    results[k] = Blend::down(weights(1), {row(0), row(1)})[0];
  }
  if (layout.computed == Lanes) {
    std::memcpy(out, results, sizeof results);
  } else {
    for (int n = 0; n < sample_run; ++n)
      std::memcpy(out + n * channels, &results[n * Lanes], 3 * sizeof(T));
  }
}

template <class Position>
int count_inside(Box box, const Position (&positions)[sample_run]) {
  int count = 0;
  for (const Position& p : positions)
    count += (p.x >= box.low.x) & (p.y >= box.low.y) & (p.x < box.high.x) & (p.y < box.high.y);
  return count;
}

template <class T, class Filter>
[[gnu::noinline]] void sample(const Sampling& sampling, const Filter& filter,
                              const LocateRun<PositionFor<T, Filter>>& locate,
                              const IsWritten<PositionFor<T, Filter>>& is_written,
                              View<const T> source, View<T> destination, ChannelAccess<T> access) {
  const NppiRect area = sampling.area;
  const Layout layout = access.layout;
  // Three channels are read as four, and so need a column to spare.
  const Box inner = sampling.inner(Filter::size, 1);
  const auto sample_run_at = [=, &locate, &is_written](PixelRun run) {
    PositionFor<T, Filter> positions[sample_run];
    locate(run, positions);
    T* row = destination.row(run.y);
    if constexpr (std::same_as<Filter, Linear>) {
      if (run.columns_left >= sample_run && count_inside(inner, positions) == sample_run) {
        T* out = row + Index{run.x} * layout.channels;
        if (layout.channels == 1) return sample_inner_run<T, 1>(positions, source, out, layout);
        return sample_inner_run<T, 4>(positions, source, out, layout);
      }
    }
    for (int n = 0; n < lesser(sample_run, run.columns_left); ++n) {
      if (!sampling.written.holds(positions[n]) && !is_written({run.x + n, run.y}, positions[n]))
        continue;
      sampling.with_window(filter, positions[n], [&](const auto& window) {
        access.write(row, run.x + n, source, [&](View<const T> channel) {
          return blend_window(access, channel, sampling.last, window.across, window.down);
        });
      });
    }
  };
  const Index cost = Index{area.width} * (16 + layout.computed * Filter::size * Filter::size);
  for_rows(area.height, cost, [=](int y) {
    for (int left = area.width; left > 0; left -= sample_run) {
      sample_run_at(
          {.x = area.x + area.width - left, .y = area.y + y, .spacing = 1, .columns_left = left});
    }
  });
}

template <class Op, class Position>
LocateRun<Position> run_locator(const Op& op, int image) {
  return [&op, image](PixelRun run, Position(&positions)[sample_run]) {
    vectorised(1, [&](int /*begin*/, int /*end*/) {
      op.locate(image, {run.x, run.y, 1, run.columns_left}, positions);
    });
  };
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const Sample<Op>& job) {
  using T = typename Op::Element;
  const Op& op = job.op;
  const cpu::ChannelAccess<T> access(Op::channels, op.keeps_alpha());
  with_filter<Op::offers_lanczos>(op.sampling.mode, [&]<class Filter>(const Filter& filter) {
    for (int image = 0; image < op.count(); ++image) {
      for (int plane = 0; plane < op.planes(); ++plane) {
        cpu::sample(
            op.sampling, filter, cpu::run_locator<Op, PositionFor<T, Filter>>(op, image),
            [&](NppiPoint pixel, auto at) { return is_written(op, image, pixel, at); },
            op.source(image, plane), op.destination(image, plane), access);
      }
    }
  });
}

}  // namespace pixmill

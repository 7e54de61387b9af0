#pragma once

#include <functional>

#include "cpu/byte_lanes.hpp"
#include "cpu/parallel.hpp"
#include "cpu/runs.hpp"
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

// The sum, not yet rounded. `tap(row, column)` gives what Blend::enter() makes of each of the four
// elements.
template <class T, class Real, class Tap>
auto blend_square(Real across, Real down, Tap tap) {
  using Blend = Blend<T, 1, 2>;
  const auto weights = [](Real fraction) { return Taps<2, Real>{0, {1 - fraction, fraction}}; };
  const auto row = [&](int i) {
    return Blend::across(weights(across), [&](int j) { return typename Blend::Sums{tap(i, j)}; });
  };
  const typename Blend::Sums rows[]{row(0), row(1)};
  return Blend::across(weights(down), [&](int i) { return rows[i]; })[0];
}

// As round_half_away(), for a level that needs no saturating.
inline Npp32u round_level(float level) { return static_cast<int>(level + under_half); }

inline void store_triples(const Npp32u (&words)[sample_run], Npp8u* out) {
  constexpr ByteLanes triples{0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};
  const auto four = [&](Index n) { return picked(load_lanes(words + n), triples); };
  constexpr Index last = sample_run - 4;
  for (Index n = 0; n < last; n += 4) store_lanes(out + 3 * n, four(n));
  store_lanes(out + 3 * last, four(last), 12);
}

// Writes `result(pixel, channel)` for a run.
template <int Lanes, class T, class Result>
void store_run(T* run, Layout layout, Result result) {
  with_layout(layout, [&]<int Channels, int Computed>() {
    if constexpr ((Channels == 1) == (Lanes == 1)) {
      T* __restrict out = run;
      for (int n = 0; n < sample_run; ++n) {
        for (int c = 0; c < Channels; ++c)
          out[n * Channels + c] = c < Computed ? result(n, c) : out[n * Channels + c];
      }
    }
  });
}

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
    results[k] = Summand<T>::template leave<false>(
        blend_square<T>(fractions[0][k], fractions[1][k],
                        [&](int i, int j) { return Summand<T>::enter(taps[i][j][k]); }));
  }
  store_run<Lanes>(out, layout, [&](int n, int c) { return results[n * Lanes + c]; });
}

// The same for bytes, which are copied out as one word for each row's two taps. The arithmetic then
// runs over one channel at a time.
template <int Lanes, class Position>
void sample_inner_bytes(const Position (&positions)[sample_run], View<const Npp8u> source,
                        Npp8u* out, Layout layout) {
  const int channels = Lanes == 1 ? 1 : layout.channels;
  Index starts[sample_run];
  float across[sample_run], down[sample_run];
  for (int n = 0; n < sample_run; ++n) {
    const auto left = static_cast<int>(positions[n].x), top = static_cast<int>(positions[n].y);
    across[n] = positions[n].x - left, down[n] = positions[n].y - top;
    starts[n] = Index{top} * source.step + Index{left} * channels;
  }
  // Later rows of the destination most often need the source a little further down.
  for (int n = 0; n < sample_run; n += 8) __builtin_prefetch(source.row(4) + starts[n]);
  std::conditional_t<Lanes == 1, Npp16u, Npp64u> pairs[2][sample_run];
  for (int n = 0; n < sample_run; ++n) {
    for (int i = 0; i < 2; ++i) std::memcpy(&pairs[i][n], source.row(i) + starts[n], 2 * Lanes);
    asm("");  // Vectorised, this loop would take longer to insert each word than it does to copy
              // it.
  }
  Npp32u taps[2][2][sample_run];
  for (int i = 0; i < 2; ++i) {
    for (int n = 0; n < sample_run; ++n)
      taps[i][0][n] = pairs[i][n], taps[i][1][n] = pairs[i][n] >> 8 * channels;
  }
  // Whole words, since narrowing each channel would cost as much as blending it.
  const auto blend = [&](int n, int c) {
    const float level = blend_square<Npp8u>(across[n], down[n], [&](int i, int j) {
      return static_cast<float>(static_cast<int>(taps[i][j][n] >> 8 * c & 255));
    });
    return round_level(level) << 8 * c;
  };
  Npp32u words[sample_run];
  for (int n = 0; n < sample_run; ++n)
    words[n] = Lanes == 1 ? blend(n, 0) : blend(n, 0) | blend(n, 1) | blend(n, 2);
  for (int n = 0; Lanes > 1 && layout.computed == 4 && n < sample_run; ++n) words[n] |= blend(n, 3);
  if (Lanes > 1 && channels == 3) return store_triples(words, out);
  store_run<Lanes>(out, layout,
                   [&](int n, int c) { return static_cast<Npp8u>(words[n] >> 8 * c); });
}

// The same for the nearest pixel.
template <class T, class Position>
void copy_inner_run(const Position (&positions)[sample_run], View<const T> source, T* out,
                    Layout layout) {
  constexpr decltype(Position::x) half = 0.5;
  Index starts[sample_run];
  for (int n = 0; n < sample_run; ++n) {
    const auto x = static_cast<int>(positions[n].x + half),
               y = static_cast<int>(positions[n].y + half);
    starts[n] = Index{y} * source.step + Index{x} * layout.channels * Index{sizeof(T)};
  }
  const auto* bytes = reinterpret_cast<const std::byte*>(source.row(0));
  with_layout(layout, [&]<int Channels, int Computed>() {
#pragma GCC unroll 1
    for (Index n = 0; n < sample_run; ++n)
      std::memcpy(out + n * Channels, bytes + starts[n], Computed * sizeof(T));
  });
}

template <class Position>
int count_inside(Box box, const Position (&positions)[sample_run]) {
  int count = 0;
  for (const Position& p : positions)
    count += (p.x >= box.low.x) & (p.y >= box.low.y) & (p.x < box.high.x) & (p.y < box.high.y);
  return count;
}

// Returns false, having done nothing, unless all the positions lie in `inner`.
template <class Filter, class T, class Position>
bool sample_if_inner(Box inner, const Position (&positions)[sample_run], View<const T> source,
                     T* out, Layout layout) {
  bool is_inner = false;
  vectorised(1, [=, &positions, &is_inner](int /*begin*/, int /*end*/) {
    is_inner = count_inside(inner, positions) == sample_run;
    if (!is_inner) return;
    if constexpr (std::same_as<Filter, Nearest>) {
      copy_inner_run(positions, source, out, layout);
    } else if constexpr (std::same_as<T, Npp8u> && std::same_as<decltype(Position::x), float>) {
      if (layout.channels == 1) return sample_inner_bytes<1>(positions, source, out, layout);
      sample_inner_bytes<4>(positions, source, out, layout);
    } else {
      if (layout.channels == 1) return sample_inner_run<T, 1>(positions, source, out, layout);
      sample_inner_run<T, 4>(positions, source, out, layout);
    }
  });
  return is_inner;
}

template <class T, class Filter>
[[gnu::noinline]] void sample(const Sampling& sampling, const Filter& filter,
                              const LocateRun<PositionFor<T, Filter>>& locate,
                              const IsWritten<PositionFor<T, Filter>>& is_written,
                              View<const T> source, View<T> destination, ChannelAccess<T> access) {
  const NppiRect area = sampling.area;
  const Layout layout = access.layout;
  // Two or three channels are read as four, and so need columns to spare.
  const Box inner = sampling.inner(Filter::size, layout.channels == 2 ? 2 : 1);
  const auto sample_run_at = [=, &locate, &is_written](PixelRun run) {
    PositionFor<T, Filter> positions[sample_run];
    locate(run, positions);
    T* row = destination.row(run.y);
    if constexpr (Filter::size <= Linear::size) {
      T* out = row + Index{run.x} * layout.channels;
      if (run.columns_left >= sample_run &&
          sample_if_inner<Filter>(inner, positions, source, out, layout))
        return;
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
      // For a whole run the compiler sees that it has every pixel.
      if (run.columns_left >= sample_run)
        return op.locate(image, {run.x, run.y, 1, sample_run}, positions);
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

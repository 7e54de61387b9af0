#pragma once

#include <atomic>

#include "cpu/parallel.hpp"
#include "ops/statistics/similarity/job.hpp"

namespace pixmill {
namespace cpu {

template <class Fill>
void for_pixels(NppiSize size, Index cost, Fill fill) {
  for_rows(size.height, size.width * cost, [&](int y) {
    for (int x = 0; x < size.width; ++x) fill(x, y);
  });
}

// Adds the scores of up to a tile's width of windows, from `left` on in the row `y`.
template <class Measure>
void score_stretch(const ScaledPair& scale, int level, int left, int y, int count,
                   typename Pyramid<Measure>::Sums& sums) {
  constexpr int side = SsimWindow::side;
  constexpr int length = Pyramid<Measure>::tile_width + side - 1;
  constexpr int shift = Measure::margin - SsimWindow::reach;
  float terms[SsimWindow::terms][side][length];
  scale.with_reader([&](auto read) {
    for (int k = 0; k < side; ++k) {
      const int row = clamped(y + shift + k, 0, scale.size.height - 1);
      for (int i = 0; i < count + side - 1; ++i) {
        const auto own =
            SsimWindow::terms_of(read(clamped(left + shift + i, 0, scale.size.width - 1), row));
        for (int t = 0; t < SsimWindow::terms; ++t) terms[t][k][i] = own[t];
      }
    }
  });
  float columns[length];
  SsimWindow windows[length];
  for (int t = 0; t < SsimWindow::terms; ++t) {
    for (int i = 0; i < count + side - 1; ++i)
      columns[i] = SsimWindow::weigh([&](int k) { return terms[t][k][i]; });
    for (int i = 0; i < count; ++i)
      windows[i].means[t] = SsimWindow::weigh([&](int k) { return columns[i + k]; });
  }
  for (int i = 0; i < count; ++i) Pyramid<Measure>::add_scores(sums, windows[i], level);
}

template <class Measure>
double rate_level(const ScaledPair& scale, const typename Pyramid<Measure>::Level& level) {
  using Levels = Pyramid<Measure>;
  const NppiSize size = level.windows();
  typename Levels::Sums totals{};
  for_ranges(size.height, Index{200} * size.width, [&](int begin, int end) {
    typename Levels::Sums sums{};
    for (int y = begin; y < end; ++y) {
      for (int x = 0, count = 0; x < size.width; x += count) {
        count = lesser(Levels::tile_width, size.width - x);
        score_stretch<Measure>(scale, level.index, x, y, count, sums);
      }
    }
    for (int i = 0; i < Measure::scores; ++i) std::atomic_ref(totals[i]) += sums[i];
  });
  return Levels::factor(level, totals);
}

template <class Measure>
double rate(const Pyramid<Measure>& pyramid) {
  double product = 1;
  for (int index = 0; index < Measure::levels; ++index) {
    const auto level = pyramid.level(index);
    const ScaledPair scale = pyramid.scale(level);
    if constexpr (Measure::levels == 1) {
      if (level.is_stored && !StoredByCaller<Measure>)
        for_pixels(scale.size, 100,
                   [&](int x, int y) { scale.at(x, y) = {pyramid.square_mean(x, y)}; });
    } else if (index > 0) {
      const ScaledPair below = pyramid.scale(pyramid.level(index - 1));
      for_pixels(scale.size, 4 * Measure::taps * Measure::taps,
                 [&](int x, int y) { Pyramid<Measure>::template halve<1>(below, scale, x, y); });
    }
    product *= rate_level<Measure>(scale, level);
  }
  return product;
}

}  // namespace cpu

template <class Measure>
void run_on_cpu(const SimilarityBy<Measure>& job) {
  for (int index = 0; index < job.pairs.count; ++index) {
    for (int c = 0; c < job.channels; ++c) job.finish(index, c, cpu::rate(job.pyramid(index, c)));
  }
}

}  // namespace pixmill

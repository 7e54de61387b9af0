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

// Walks down a band of up to a tile's width of windows, and keeps the terms of the rows under them.
template <class Measure>
class ScoredBand {
  using Levels = Pyramid<Measure>;
  static constexpr int side = SsimWindow::side;
  static constexpr int length = Levels::tile_width + side - 1;

 public:
  // It stands just above the row `top` of windows.
  ScoredBand(const ScaledPair& scale, int left, int top, int count)
      : scale_(scale), left_(left + shift), next_(top + shift), count_(count) {
    for (int k = 1; k < side; ++k) move_down();
  }

  void add_next_row(int level, typename Levels::Sums& sums) {
    move_down();
    float means[SsimWindow::terms][Levels::tile_width];
    for (int t = 0; t < SsimWindow::terms; ++t) weigh(t, means[t]);
    for (int i = 0; i < count_; ++i) {
      SsimWindow window;
      for (int t = 0; t < SsimWindow::terms; ++t) window.means[t] = means[t][i];
      Levels::add_scores(sums, window, level);
    }
  }

 private:
  static constexpr int shift = Measure::margin - SsimWindow::reach;

  void move_down() {
    const int row = clamped(next_++, 0, scale_.size.height - 1);
    scale_.with_reader([&](auto read) {
      for (int i = 0; i < count_ + side - 1; ++i) {
        const auto own =
            SsimWindow::terms_of(read(clamped(left_ + i, 0, scale_.size.width - 1), row));
        for (int t = 0; t < SsimWindow::terms; ++t) terms_[oldest_][t][i] = own[t];
      }
    });
    oldest_ = (oldest_ + 1) % side;
  }

  void weigh(int term, float* means) const {
    const float* rows[side];
    for (int k = 0; k < side; ++k) rows[k] = terms_[(oldest_ + k) % side][term];
    float columns[length];
    for (int i = 0; i < length; ++i)
      columns[i] = SsimWindow::weigh([&](int k) { return rows[k][i]; });
    for (int i = 0; i < Levels::tile_width; ++i)
      means[i] = SsimWindow::weigh([&](int k) { return columns[i + k]; });
  }

  const ScaledPair& scale_;
  int left_, next_, count_;
  int oldest_ = 0;
  alignas(vector_bytes) float terms_[side][SsimWindow::terms][length]{};  // a ring of rows
};

template <class Measure>
double rate_level(const ScaledPair& scale, const typename Pyramid<Measure>::Level& level) {
  using Levels = Pyramid<Measure>;
  const NppiSize size = level.windows();
  typename Levels::Sums totals{};
  for_ranges(size.height, Index{200} * size.width, [&](int begin, int end) {
    typename Levels::Sums sums{};
    for (int x = 0, count = 0; x < size.width; x += count) {
      count = lesser(Levels::tile_width, size.width - x);
      ScoredBand<Measure> band(scale, x, begin, count);
      for (int y = begin; y < end; ++y) band.add_next_row(level.index, sums);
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

// A tile's products with a template of floats or shorts, through the spectra of their rows.
//
// Transforms down the columns too would need scratch. Here a thread has one frequency of each of
// the tile's rows in registers, and adds each row of the template to them. So a result costs the
// template's height, and not its area.
#pragma once

#include "gpu/pack.cuh"
#include "gpu/row_fourier.cuh"
#include "ops/statistics/matching/large/plane.cuh"
#include "ops/statistics/matching/large/tuning.cuh"

namespace pixmill::cuda {

template <class T>
class SpectralProducts {
  using Tuning = LargeMatchTuning;
  static constexpr int step = Tuning::warps;  // rows of the source, and of the template, at a time
  static constexpr int bins = RowFourier::bins;
  static constexpr int lanes = RowFourier::lanes;
  static_assert(bins == Tuning::columns);

 public:
  using Pixel = T;
  static constexpr int rows = Tuning::spectra_rows;
  static constexpr int blocks = Tuning::spectra_blocks;

  using Staged = RowFourier::Row[2 * step];  // the source's, and then the template's
  using Band = RowFourier::Row[step];
  using Tables = RowFourier;
  struct Carries {};

  __device__ SpectralProducts(const MatchPlane<T>& source, const MatchPlane<T>& pattern,
                              const TemplateTotals& totals, const Tables& fourier,
                              Carries& /*none*/)
      : source_(source),
        pattern_(pattern),
        totals_(totals),
        fourier_(fourier),
        source_level_(sampled_level()),
        pattern_level_(static_cast<float>(totals.mean())) {}

  // `width` columns have results.
  __device__ void compute(int width, Staged& staged) {
#pragma unroll 1
    for (int x = 0; x < pattern_.size.width; x += bins) {
      const int taps = lesser(bins, pattern_.size.width - x);
      Complex window[rows + step]{};
      // The template starts once the window has filled.
#pragma unroll 1
      for (int y = -rows; y < pattern_.size.height; y += step) {
        const int own = Block::rank() / lanes;
        const bool has_source = own < step;
        const int line = has_source ? y + rows + own : y + own - step;
        const auto row = has_source ? source_.from(x, 0).row(line) : pattern_.from(x, 0).row(line);
        Complex values[lanes];
        fetch(row, has_source ? width + taps - 1 : lesser<unsigned>(taps, row.width),
              has_source ? source_level_ : pattern_level_, values);
        Block::sync();
        if (has_source || y >= 0) fourier_.forward(values, staged[own]);
        Block::sync();
#pragma unroll
        for (int i = 0; i < rows + step; ++i)
          window[i] = i < rows ? window[i + step] : staged[i - rows][Block::rank()];
        if (y >= 0) add_rows(window, staged + step);
      }
    }
  }

  // The next band's.
  __device__ void lay_out(int /*top*/, Band& band) {
#pragma unroll
    for (int i = 0; i < step; ++i) band[i][Block::rank()] = sums_[i];
#pragma unroll
    for (int i = 0; i + step < rows; ++i) sums_[i] = sums_[i + step];
    Block::sync();
    if (Block::rank() < step * lanes) fourier_.backward(band[Block::rank() / lanes]);
  }

  // Of this thread's window in a row of the band, whose pixels add up to `sum`.
  __device__ double product(const Band& band, int line, double sum) const {
    const double level = pattern_level_;
    const double rest = source_level_ * (totals_.sum() - level * totals_.area());
    return std::fma(level, sum, rest) + band[line][Block::rank()].real * (1.0F / bins);
  }

 private:
  // A transform's error is a share of its values, so they are taken about a level near theirs.
  __device__ float sampled_level() const {
    const auto inside = [](unsigned place, int side) {
      return clamped(static_cast<int>(place), 0, side - 1) - place;
    };
    const unsigned x =
        inside(source_.left + Warp::rank() * (bins / warp_size), source_.size.width) +
        Warp::rank() * (bins / warp_size);
    float sum = source_.row(inside(source_.top, source_.size.height))[x];
    if (!is_transformable(sum)) sum = 0;
    for (int mask = 1; mask < warp_size; mask *= 2) sum += __shfl_xor_sync(whole_warp, sum, mask);
    return sum / warp_size;
  }

  // The first `count` of a row less the level, and then zeros.
  __device__ static void fetch(const typename MatchPlane<T>::Row& row, int count, float level,
                               Complex (&values)[lanes]) {
    T pixels[2 * lanes];
#pragma unroll
    for (int i = 0; i < 2 * lanes; ++i) pixels[i] = row[i * lanes + RowFourier::lane()];
    const auto centred = [&](int i) {
      const float value = widen_as_int(pixels[i]);
      const bool counts =
          i * lanes < count - RowFourier::lane() && (std::integral<T> || is_transformable(value));
      return counts ? value - level : 0;
    };
#pragma unroll
    for (int i = 0; i < lanes; ++i) values[i] = {centred(i), centred(lanes + i)};
  }

  __device__ void add_rows(const Complex (&window)[rows + step], const RowFourier::Row* taps) {
#pragma unroll
    for (int k = 0; k < step; ++k) {
      const Complex tap = taps[k][Block::rank()].conjugate();
#pragma unroll
      for (int r = 0; r < rows; ++r) sums_[r].add_product(window[r + k], tap);
    }
  }

  const MatchPlane<T>& source_;
  const MatchPlane<T>& pattern_;
  const TemplateTotals& totals_;
  const RowFourier& fourier_;
  float source_level_;
  float pattern_level_;
  Complex sums_[rows]{};
};

}  // namespace pixmill::cuda

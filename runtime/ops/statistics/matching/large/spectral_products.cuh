// A tile's products with a template of floats or shorts, through the spectra of their rows.
//
// Transforms down the columns too would need scratch. Here a thread has one frequency of each of
// the tile's rows in registers, and adds each row of the template to them. So a result costs the
// template's height, and not its area.
//
// A transform's error is a share of the whole tile's values. In float it would swamp a faint
// window.
#pragma once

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
                              const TemplateTotals& /*totals*/, const Tables& fourier,
                              Carries& /*none*/)
      : source_(source), pattern_(pattern), fourier_(fourier) {}

  // `width` columns have results.
  __device__ void compute(int width, Staged& staged) {
#pragma unroll 1
    for (int x = 0; x < pattern_.size.width; x += bins) {
      const int taps = lesser(bins, pattern_.size.width - x);
      Phasor window[rows + step]{};
      // The template starts once the window has filled.
#pragma unroll 1
      for (int y = -rows; y < pattern_.size.height; y += step) {
        const int own = Block::rank() / lanes;
        const bool has_source = own < step;
        const int line = has_source ? y + rows + own : y + own - step;
        const auto row = has_source ? source_.from(x, 0).row(line) : pattern_.from(x, 0).row(line);
        T pixels[2 * lanes];
        fetch(row, has_source ? width + taps - 1 : taps, pixels);
        Block::sync();
        if (has_source || y >= 0) transform(pixels, staged[own]);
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

  // Of this thread's window in a row of the band.
  __device__ double product(const Band& band, int line, double /*sum*/) const {
    const double product = band[line][Block::rank()].real * (1.0 / bins);
    return std::integral<T> ? std::rint(product) + 0.0 : product;  // never -0
  }

 private:
  // The first `count` of a row, and then zeros.
  __device__ static void fetch(const typename MatchPlane<T>::Row& row, int count,
                               T (&pixels)[2 * lanes]) {
#pragma unroll
    for (int i = 0; i < 2 * lanes; ++i) {
      const int x = i * lanes + RowFourier::lane();
      pixels[i] = x < count ? row[x] : T{};
    }
  }

  __device__ void transform(const T (&pixels)[2 * lanes], RowFourier::Row& spectrum) const {
    const auto value = [&](int i) -> double {
      if constexpr (std::integral<T>)
        return pixels[i];
      else
        return is_transformable(pixels[i]) ? pixels[i] : 0;
    };
    Phasor values[lanes];
#pragma unroll
    for (int i = 0; i < lanes; ++i) values[i] = {value(i), value(lanes + i)};
    fourier_.forward(values, spectrum);
  }

  __device__ void add_rows(const Phasor (&window)[rows + step], const RowFourier::Row* taps) {
#pragma unroll
    for (int k = 0; k < step; ++k) {
      const Phasor tap = taps[k][Block::rank()].conjugate();
#pragma unroll
      for (int r = 0; r < rows; ++r) sums_[r].add_product(window[r + k], tap);
    }
  }

  const MatchPlane<T>& source_;
  const MatchPlane<T>& pattern_;
  const RowFourier& fourier_;
  Phasor sums_[rows]{};
};

}  // namespace pixmill::cuda

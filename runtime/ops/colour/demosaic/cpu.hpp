// A piece of a row is computed into an array for each channel, so that its loop vectorises.
#pragma once

#include <algorithm>

#include "cpu/channel_arrays.hpp"
#include "cpu/parallel.hpp"
#include "ops/colour/demosaic/job.hpp"

namespace pixmill {
namespace cpu {

template <class Op, class T>
class MosaicPiece {
 public:
  static constexpr int most_pixels = 256;

  MosaicPiece(const Op& op, const Mosaic<T>& mosaic, T alpha) : op_(op), mosaic_(mosaic) {
    std::ranges::fill(planes_[3], alpha);
  }

  // From an even column.
  [[gnu::noinline]] Channels compute(int left, int y, int count) {
    for (int i = 0; i < side; ++i) {
      const T* row = mosaic_.row(y + i - reach);
      std::copy_n(row + mosaic_.column(left), count, &rows_[i][reach]);
      for (const int x : {-2, -1, count, count + 1})
        rows_[i][x + reach] = row[mosaic_.column(Index{left} + x)];
    }
    const bool odd_row = y % 2 == 1;
    vectorised(1, [=, this](int /*begin*/, int /*end*/) {
      odd_row ? fill_planes<true>() : fill_planes<false>();
    });
    const int red = mosaic_.starts_with_red_row != odd_row ? 0 : 2;
    return {planes_[red], planes_[1], planes_[2 - red], planes_[3]};
  }

 private:
  static constexpr int reach = 2, side = 2 * reach + 1;

  // In the op's order. Each pixel is computed both ways, since a branch would stop vectorising.
  template <bool IsOddRow>
  void fill_planes() {
    T as_green[3][most_pixels];
    for (int x = 0; x < most_pixels; ++x) {
      const auto at = [&](int dx, int dy) { return rows_[dy + reach][x + dx + reach]; };
      const auto green = op_.at_green(at), colour = op_.at_colour(at, IsOddRow);
      for (int c = 0; c < 3; ++c) as_green[c][x] = green[c], planes_[c][x] = colour[c];
    }
    const Npp8u green_parity = mosaic_.starts_green == IsOddRow ? 1 : 0;
    for (int c = 0; c < 3; ++c) {
      for (int x = 0; x < most_pixels; ++x) {
        const T green = as_green[c][x], colour = planes_[c][x];
        planes_[c][x] = static_cast<Npp8u>(x & 1) == green_parity ? green : colour;
      }
    }
  }

  const Op& op_;
  const Mosaic<T>& mosaic_;
  T rows_[side][most_pixels + 2 * reach]{};
  T planes_[4][most_pixels];
};

}  // namespace cpu

template <class Op, class To>
void run_on_cpu(const DemosaicJob<Op, To>& job) {
  using T = typename To::Element;
  using Piece = cpu::MosaicPiece<Op, T>;
  constexpr int channels = To::format.channels;
  const auto compute_rows = [&](int begin, int end) {
    Piece piece(job.op, job.mosaic, job.alpha);
    for (int y = begin; y < end; ++y) {
      for (int left = 0, count = 0; left < job.size.width; left += count) {
        count = lesser(Piece::most_pixels, job.size.width - left);
        T* out = job.destination.row(y) + Index{left} * channels;
        cpu::pack(piece.compute(left, y, count), out, channels, count, sizeof(T));
      }
    }
  };
  cpu::for_plain_ranges(job.size.height, Index{job.size.width} * 8, compute_rows,
                        cpu::Ranges::several_each);
}

}  // namespace pixmill

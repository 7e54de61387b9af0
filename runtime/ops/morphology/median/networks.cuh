// Medians of small windows, by sorting networks on a WordTile's words.
#pragma once

#include "ops/morphology/median/job.hpp"
#include "ops/morphology/median/sorting_network.cuh"

namespace pixmill::cuda {

// What a thread sorts: a float's key, two shorts, or the even or the odd half of four bytes.
template <class Op>
struct SortedWords {
  using Pixel = typename Op::Pixel;
  using Tile = WordTile<Pixel>;
  using Order = std::conditional_t<std::floating_point<Pixel>, Npp32u, Pixel>;
  static constexpr int halves = sizeof(Pixel) == 1 ? 2 : 1;

  __device__ static Npp32u read(typename Tile::Tap tap, int row, int half) {
    if constexpr (std::floating_point<Pixel>) {
      return Op::key(__uint_as_float(tap[row]));
    } else {
      return halves == 2 ? tap.permuted(row, 0x2200 + 0x1111 * half) : tap[row];
    }
  }

  // `before` is what the half before gave.
  __device__ static Npp32u pixels(Npp32u sorted, Npp32u before) {
    if constexpr (std::floating_point<Pixel>) {
      return __float_as_uint(Op::pixel(sorted));
    } else {
      return halves == 2 ? __byte_perm(before, sorted, 0x7351) : sorted;
    }
  }
};

// `Network` gives the medians of `Network::rows` rows of a thread's column.
template <class Op, class Network>
class NetworkMedian {
  using Words = SortedWords<Op>;

 public:
  using Tile = typename Words::Tile;
  static constexpr int resident_threads = Network::resident_threads;

  // False unless the job suits the network.
  static bool enqueue(const MedianJob<Op>& job, cudaStream_t stream) {
    if (!Network::suits(job.aperture.size)) return false;
    const NetworkMedian kernel(job);
    launch_early(word_tile_kernel<NetworkMedian>, kernel.tile_.grid(), stream,
                 kernel.tile_.head_start(), kernel);
    return true;
  }

  __device__ void run() const {
    const auto place = tile_.locate();
    tile_.fetch(place);
    Tile::await();
    __syncthreads();
    if (!tile_.has_results(place)) return;
#pragma unroll 1
    for (int row = 0; row < place.rows; row += Network::rows) {
      Npp32u results[Network::rows]{};
#pragma unroll 1
      for (int half = 0; half < Words::halves; ++half) {
        Npp32u medians[Network::rows];
        network_.find(tile_, row, half, medians);
#pragma unroll
        for (int r = 0; r < Network::rows; ++r) results[r] = Words::pixels(medians[r], results[r]);
      }
      tile_.store(place, row, results);
    }
  }

 private:
  explicit NetworkMedian(const MedianJob<Op>& job) : tile_(job, 2 * Tile::batch), network_(tile_) {}

  Tile tile_;
  Network network_;
};

// Each row of a square is sorted once. Windows above one another then merge the rows that they
// share before their own, and forget the values that can no longer be a median (Adams, 2021).
template <class Op, int Side>
class SquareNetwork {
  using Words = SortedWords<Op>;
  using Row = Lists<typename Words::Order, Side>;

 public:
  static constexpr int rows = Side == 3 ? 8 : 4;
  static constexpr int resident_threads = Side >= 7 ? 512 : 1024;

  static bool suits(NppiSize window) { return window.width == Side && window.height == Side; }

  explicit SquareNetwork(const typename Words::Tile& /*tile*/) {}

  __device__ static void find(const typename Words::Tile& tile, int top, int half,
                              Npp32u (&medians)[rows]) {
    Row sorted[rows + Side - 1];
#pragma unroll
    for (int r = 0; r < rows + Side - 1; ++r) {
#pragma unroll
      for (int x = 0; x < Side; ++x) sorted[r].item[x] = Words::read(tile.tap(top, x), r, half);
      sorted[r] = sorted[r].sorted();
    }
    if constexpr (Side == 3) {
#pragma unroll
      for (int r = 0; r < rows; ++r) medians[r] = of_three(sorted[r], sorted[r + 1], sorted[r + 2]);
    } else {
      divide<0, rows>(sorted, merged<rows - 1, Side - rows + 1>(sorted), medians);
    }
  }

 private:
  // Of the greatest low, the middle middle and the least high.
  __device__ static Npp32u of_three(const Row& a, const Row& b, const Row& c) {
    const auto rank = [&](int column, int place) {
      return Row{{a.item[column], b.item[column], c.item[column]}}.sorted().item[place];
    };
    return Row{{rank(0, 2), rank(1, 1), rank(2, 0)}}.sorted().item[1];
  }

  template <int First, int Count>
  __device__ static auto merged(const Row* sorted) {
    if constexpr (Count == 1) {
      return sorted[First];
    } else {
      return merged<First, Count / 2>(sorted).merged(
          merged<First + Count / 2, Count - Count / 2>(sorted));
    }
  }

  // `shared` holds the rows that all of `Count` windows have. Each lacks `Count - 1` more.
  template <int First, int Count, class Shared>
  __device__ static void divide(const Row* sorted, const Shared& shared, Npp32u* medians) {
    const auto kept = shared.template middle<(Count - 1) * Side + 1>();
    if constexpr (Count == 1) {
      medians[First] = kept.item[0];
    } else {
      constexpr int half = Count / 2;
      divide<First, half>(sorted, kept.merged(merged<First + half - 1, half>(sorted)), medians);
      divide<First + half, half>(sorted, kept.merged(merged<First + Side, half>(sorted)), medians);
    }
  }
};

// Any shape of a few pixels, padded with as many lowest values as highest and sorted on its own.
template <class Op>
class PaddedNetwork {
  using Words = SortedWords<Op>;
  using Order = typename Words::Order;
  using Pixel = typename Op::Pixel;
  static constexpr int size = 16;

 public:
  static constexpr int rows = 1;
  static constexpr int resident_threads = 1024;

  static bool suits(NppiSize window) { return window.width * window.height <= size; }

  explicit PaddedNetwork(const typename Words::Tile& tile) {
    const auto [width, height] = tile.job().aperture.size;
    area_ = width * height;
    for (int i = 0; i < area_; ++i) taps_[i] = {i % width, i / width};
  }

  __device__ void find(const typename Words::Tile& tile, int top, int half,
                       Npp32u (&medians)[rows]) const {
    Lists<Order, size> window;
#pragma unroll
    for (int i = 0; i < size; ++i) {
      window.item[i] = in_every_lane(i % 2 == 0 ? lowest<Order> : highest<Order>);
      if (i < area_) window.item[i] = Words::read(tile.tap(top + taps_[i].y, taps_[i].x), 0, half);
    }
    const auto [lower, upper] = window.sorted().template middle<2>().item;
    medians[0] = area_ % 2 == 0 ? between(lower, upper) : lower;
  }

 private:
  __device__ static Npp32u between(Npp32u lower, Npp32u upper) {
    if constexpr (std::floating_point<Pixel>) {
      return Op::key(Op::between(Op::pixel(lower), Op::pixel(upper)));
    } else {
      using Lanes = typename Words::Tile::Elements;
      const Lanes a{{lower}};
      const Lanes b{{upper}};
      return Lanes::of([&](int k) { return Op::between(a[k], b[k]); }).word[0];
    }
  }

  int area_;
  NppiPoint taps_[size]{};
};

}  // namespace pixmill::cuda

// Medians of windows that outgrow the registers: a key is found two bits at a time from the top, by
// counting the keys that begin as it does.
//
// A block turns its footprint into bit planes, where one instruction a plane compares 32 pixels
// with a thread's key. Nothing is kept for each pixel of a window, so a footprint that outgrows
// shared memory passes through it in pieces.
#pragma once

#include "gpu/pack.cuh"
#include "ops/morphology/median/planes.cuh"

namespace pixmill::cuda {

struct CountingMedianTuning {
  static constexpr int warps = 16;  // each with a row of the tile
  static constexpr int shared_bytes = 48 * 1024;
  static constexpr int loads_in_flight = 4;
};

template <class Op>
class CountingMedian {
  using Tuning = CountingMedianTuning;
  static constexpr int warps = Tuning::warps;
  static constexpr int digits = Op::key_bits / 2;

  // Of 32 pixels of a row, a word for each bit of their keys.
  struct alignas(widest_access) Slices {
    Npp32u plane[Op::key_bits];
  };
  // Of the keys that begin as a median does, how many go on with a digit of at least 1, 2 and 3.
  using Counts = Pixel<int, 3>;
  static constexpr int capacity = Tuning::shared_bytes / sizeof(Slices);

 public:
  static constexpr int threads = warps * warp_size;

  static void enqueue(const MedianJob<Op>& job, cudaStream_t stream) {
    const CountingMedian counting(job);
    const dim3 blocks(counting.tiles_.count, job.layout.computed);
    const std::size_t bytes = counting.piece_.width * counting.piece_.height * sizeof(Slices);
    launch_early(plane_median_kernel<CountingMedian>, {blocks, threads, bytes}, stream, counting);
  }

  __device__ void run() const {
    const NppiPoint corner{tiles_.column(blockIdx.x) * warp_size, tiles_.row(blockIdx.x) * warps};
    bool is_sliced = false;
    const auto median = job_.median([&](int rank) {
      Npp32u found = 0;
      int above = job_.area() - 1 - rank;  // how many keys that begin so are greater
#pragma unroll 1
      for (int digit = digits - 1; digit >= 0; --digit) {
        Npp32u value = 0;
        int passed = 0;
        for (const int count : count_in_pieces(corner, found, digit, is_sliced).channel) {
          value += count > above ? 1 : 0;
          passed = count > above ? passed : greater(passed, count);
        }
        found |= value << 2 * digit;
        above -= passed;
        is_sliced = piece_.width == footprint_.width && piece_.height == footprint_.height;
      }
      return static_cast<typename Op::Key>(found);
    });
    if (Warp::rank() < job_.size.width - corner.x && Warp::index() < job_.size.height - corner.y) {
      const int x = (corner.x + Warp::rank()) * job_.layout.channels + blockIdx.y;
      job_.destination.row(corner.y + Warp::index())[x] = median;
    }
  }

 private:
  explicit CountingMedian(const MedianJob<Op>& job)
      : job_(job),
        footprint_{divide_up(job.aperture.size.width + warp_size - 1, warp_size),
                   job.aperture.size.height + warps - 1},
        piece_{clamped(capacity / footprint_.height, 1, footprint_.width),
               lesser(footprint_.height, capacity)},
        tiles_(job.size.width, job.size.height, warp_size, warps) {}

  // A piece's, column by column.
  __device__ static Slices* slices() { return reinterpret_cast<Slices*>(dynamic_shared()); }

  // In this thread's window. Only the digits above `digit` are `found`.
  __device__ Counts count_in_pieces(NppiPoint corner, Npp32u found, int digit,
                                    bool is_sliced) const {
    Counts counts{};
#pragma unroll 1
    for (int x = 0; x < footprint_.width; x += piece_.width) {
#pragma unroll 1
      for (int y = 0; y < footprint_.height; y += piece_.height) {
        const NppiRect piece{x, y, lesser(piece_.width, footprint_.width - x),
                             lesser(piece_.height, footprint_.height - y)};
        if (!is_sliced) slice(corner, piece);
        count<0>(piece, found, digit, counts);
      }
    }
    return counts;
  }

  __device__ void slice(NppiPoint corner, NppiRect piece) const {
    constexpr int batch = Tuning::loads_in_flight;
    const int last_column = job_.footprint_width() - 1 - corner.x;
    const int last_row = job_.size.height - corner.y + job_.aperture.size.height - 2;
    const int count = piece.width * piece.height;
    __syncthreads();
#pragma unroll 1
    for (int first = Warp::uniform(Warp::index()); first < count; first += batch * warps) {
      Npp32u keys[batch];
#pragma unroll
      for (int k = 0; k < batch; ++k) {
        const int i = lesser(first + k * warps, count - 1);
        const int x = lesser((piece.x + i / piece.height) * warp_size + Warp::rank(), last_column);
        const int y = lesser(piece.y + i % piece.height, last_row);
        keys[k] = Op::key(job_.source.at(corner.x + x + job_.aperture.corner.x,
                                         corner.y + y + job_.aperture.corner.y, blockIdx.y));
      }
      Npp32u own[batch]{};  // of the plane with this lane's number
#pragma unroll 4
      for (int bit = 0; bit < Op::key_bits; ++bit) {
#pragma unroll
        for (int k = 0; k < batch; ++k) {
          const Npp32u ones = __ballot_sync(whole_warp, (keys[k] & 1U << bit) != 0);
          if (Warp::rank() == bit) own[k] = ones;
        }
      }
#pragma unroll
      for (int k = 0; k < batch; ++k) {
        if (Warp::rank() < Op::key_bits && first + k * warps < count)
          reinterpret_cast<Npp32u*>(slices() + first + k * warps)[Warp::rank()] = own[k];
      }
    }
    __syncthreads();
  }

  // The bits of a word's pixels before number `end`.
  __device__ static Npp32u before(int end) {
    return static_cast<Npp32u>((Npp64u{1} << clamped(end, 0, warp_size)) - 1);
  }

  // The planes below a digit decide nothing, so each digit has a loop of its own.
  template <int Digit>
  __device__ void count(NppiRect piece, Npp32u found, int digit, Counts& counts) const {
    if constexpr (Digit + 1 < digits) {
      if (digit > Digit) return count<Digit + 1>(piece, found, digit, counts);
    }
    const auto [width, height] = job_.aperture.size;
    const int top = Warp::index() - piece.y;
    const int end = lesser(top + height, piece.height);
#pragma unroll 1
    for (int x = 0; x < piece.width; ++x) {
      const int left = Warp::rank() - (piece.x + x) * warp_size;
      const Npp32u inside = before(left + width) & ~before(left);
      const Slices* column = slices() + x * piece.height;
#pragma unroll(digits - Digit > 4 ? 1 : 2)
      for (int y = greater(top, 0); y < end; ++y) {
        const Slices word = column[y];
        Npp32u alike = inside;
#pragma unroll
        for (int bit = 2 * Digit + 2; bit < Op::key_bits; ++bit)
          alike &= word.plane[bit] ^ ((found >> bit & 1) - 1);
        const Npp32u low = word.plane[2 * Digit];
        const Npp32u high = word.plane[2 * Digit + 1];
        counts[0] += __popc(alike & (high | low));
        counts[1] += __popc(alike & high);
        counts[2] += __popc(alike & high & low);
      }
    }
  }

  MedianJob<Op> job_;
  NppiSize footprint_;  // of a tile, in words and rows
  NppiSize piece_;      // the largest
  Tiles tiles_;
};

}  // namespace pixmill::cuda

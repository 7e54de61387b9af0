// Medians of large windows, a bit at a time from the top, on 32 pixels at once.
//
// A block turns its tile of one channel into bit planes. A thread keeps a bit for each pixel of its
// window that may still be the median, so a row of the window costs one population count a plane.
#pragma once

#include "gpu/launch.cuh"
#include "ops/morphology/median/job.hpp"

namespace pixmill::cuda {

template <class Planes>
__global__ void __launch_bounds__(Planes::threads)
    plane_median_kernel(const __grid_constant__ Planes planes) {
  wait_for_stream();
  planes.run();
}

// For windows of up to `Side` by `Side` pixels.
template <class Op, int Side>
class PlaneMedian {
  static constexpr int window_words = Side / warp_size;
  static constexpr int height = 32;
  static constexpr int warps = 8;
  // Of the window's rows, which are unrolled and left in groups.
  static constexpr int group = 4;
  static constexpr int tile_rows = height + Side - 1;

  struct alignas(window_words == 1 ? 8 : 4) Row {
    Npp32u word[window_words + 1];
  };
  using Plane = Row[tile_rows];

 public:
  static constexpr int threads = warps * warp_size;

  // False unless the window fits.
  static bool enqueue(const MedianJob<Op>& job, cudaStream_t stream) {
    if (greater(job.aperture.size.width, job.aperture.size.height) > Side) return false;
    const PlaneMedian planes(job);
    const dim3 blocks(planes.tiles_.count, job.layout.computed);
    launch_early(plane_median_kernel<PlaneMedian>, {blocks, threads}, stream, planes);
    return true;
  }

  __device__ void run() const {
    // The last is empty: it stands before the top bit's.
    __shared__ Plane planes[Op::key_bits + 1];
    const NppiPoint corner{tiles_.column(blockIdx.x) * warp_size, tiles_.row(blockIdx.x) * height};
    const int rows = lesser(height, job_.size.height - corner.y);
    slice(corner, rows + job_.aperture.size.height - 1, planes);
    __syncthreads();
    if (Warp::rank() >= job_.size.width - corner.x) return;
    const int x = (corner.x + Warp::rank()) * job_.layout.channels + blockIdx.y;
#pragma unroll 1
    for (int r = Warp::index(); r < rows; r += warps) {
      job_.destination.row(corner.y + r)[x] =
          job_.median([&](int rank) { return select(planes, r, rank); });
    }
  }

 private:
  explicit PlaneMedian(const MedianJob<Op>& job)
      : job_(job), tiles_(job.size.width, job.size.height, warp_size, height) {}

  __device__ void slice(NppiPoint corner, int rows, Plane* planes) const {
    const int last_column = lesser(job_.footprint_width() - corner.x, Side + warp_size) - 1;
#pragma unroll 1
    for (int r = Warp::index(); r < rows; r += warps) {
      Npp32u keys[window_words + 1];
#pragma unroll
      for (int w = 0; w <= window_words; ++w) {
        const int x = corner.x + lesser(w * warp_size + Warp::rank(), last_column);
        keys[w] = Op::key(job_.source.at(x + job_.aperture.corner.x,
                                         corner.y + r + job_.aperture.corner.y, blockIdx.y));
      }
      Row own{};  // of the plane with this lane's number
#pragma unroll 8
      for (int bit = 0; bit < Op::key_bits; ++bit) {
#pragma unroll
        for (int w = 0; w <= window_words; ++w) {
          const Npp32u ones = __ballot_sync(whole_warp, (keys[w] >> bit & 1) != 0);
          if (Warp::rank() == bit) own.word[w] = ones;
        }
      }
      if (Warp::rank() < Op::key_bits) planes[Warp::rank()][r] = own;
      if (Warp::rank() == 0) planes[Op::key_bits][r] = {};
    }
  }

  // The bits under word `w` of this thread's window.
  __device__ static Npp32u under(const Row& row, int w) {
    return __funnelshift_r(row.word[w], row.word[w + 1], Warp::rank());
  }

  __device__ typename Op::Key select(const Plane* planes, int top, int rank) const {
    const auto [width, rows] = job_.aperture.size;
    Npp32u alive[Side][window_words];
#pragma unroll
    for (int w = 0; w < window_words; ++w) {
      const int columns = clamped(width - w * warp_size, 0, warp_size);
      const auto all = static_cast<Npp32u>((Npp64u{1} << columns) - 1);
#pragma unroll
      for (int i = 0; i < Side; ++i) alive[i][w] = i < rows ? all : 0;
    }

    int above = job_.area() - 1 - rank;  // how many of the living are greater
    Npp32u key = 0;
#pragma unroll 1
    for (int bit = Op::key_bits - 1; bit >= 0; --bit) {
      const Npp32u flip = (key & 1) - 1;
      int ones = 0;
#pragma unroll
      for (int i = 0; i < Side; ++i) {
        if (i % group == 0 && i >= rows) break;
        const Row decided = planes[bit + 1][top + i];
        const Row open = planes[bit][top + i];
#pragma unroll
        for (int w = 0; w < window_words; ++w) {
          alive[i][w] &= under(decided, w) ^ flip;
          ones += __popc(alive[i][w] & under(open, w));
        }
      }
      key = 2 * key + (ones > above ? 1 : 0);
      if (ones <= above) above -= ones;
    }
    return static_cast<typename Op::Key>(key);
  }

  MedianJob<Op> job_;
  Tiles tiles_;
};

}  // namespace pixmill::cuda

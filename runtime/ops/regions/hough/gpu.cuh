// A block takes a square of the picture and an angle for each lane. A square reaches few bins, so
// its votes are counted in shared memory; and a warp votes for one feature at a time, so its lanes
// never meet in a cell, and it loses nothing to the empty pixels between.
#pragma once

#include "ops/regions/hough/votes.hpp"
#include "skeletons/passes/gpu.cuh"

namespace pixmill {
namespace cuda {

inline constexpr int hough_threads = 512;
// The side of a square at one bin a pixel, and the bins that its diagonal spans. An odd number
// spreads the lanes over the banks.
inline constexpr int hough_side = 256;
inline constexpr int hough_window = 367;

template <class Votes>
__global__ void __launch_bounds__(hough_threads) hough_kernel(Votes job, Tiles squares, int side) {
  constexpr int warps = hough_threads / warp_size;
  constexpr int in_flight = hough_side / warp_size;
  __shared__ Npp32u counts[warp_size][hough_window];
  const regions::HoughSpace& space = job.space;
  for (int i = Block::rank(); i < warp_size * hough_window; i += hough_threads)
    (&counts[0][0])[i] = 0;
  const int first_angle = static_cast<int>(blockIdx.y) * warp_size;
  const int angle = first_angle + Warp::rank();
  const int left = squares.column(blockIdx.x) * side;
  const int top = squares.row(blockIdx.x) * side;
  const int columns = lesser(side, space.size.width - left);
  const int rows = lesser(side, space.size.height - top);
  const NppiPoint32f normal = space.normal(lesser(angle, space.angles - 1));
  const int first_bin =
      space.bin_of(space.from_centre(left + columns / 2, top + rows / 2), normal) -
      hough_window / 2;
  Block::sync();
  wait_for_stream();

  for (int row = Warp::uniform(Warp::index()); row < rows; row += warps) {
    Npp8u pixels[in_flight];
#pragma unroll
    for (int part = 0; part < in_flight; ++part) {
      const int column = part * warp_size + Warp::rank();
      pixels[part] = column < columns ? job.image.row(top + row)[left + column] : 0;
    }
#pragma unroll
    for (int part = 0; part < in_flight; ++part) {
      unsigned features = __ballot_sync(whole_warp, pixels[part] >= space.least_feature);
      for (; features != 0; features &= features - 1) {
        const int x = left + part * warp_size + __ffs(features) - 1;
        const int bin = space.bin_of(space.from_centre(x, top + row), normal);
        if (static_cast<unsigned>(bin - first_bin) < hough_window) {
          atomicAdd(&counts[Warp::rank()][bin - first_bin], 1);
        } else if (angle < space.angles) {
          atomicAdd(&space.cell(angle, bin), 1);
        }
      }
    }
  }
  Block::sync();
  const int angles = lesser(warp_size, space.angles - first_angle);
  for (int lane = Warp::uniform(Warp::index()); lane < angles; lane += warps) {
    const int first = __shfl_sync(whole_warp, first_bin, lane);
    for (int i = Warp::rank(); i < hough_window; i += warp_size) {
      if (counts[lane][i] != 0)
        atomicAdd(&space.cell(first_angle + lane, first + i), counts[lane][i]);
    }
  }
}

}  // namespace cuda

namespace regions {

inline void enqueue(const HoughVotes& job, cudaStream_t stream) {
  using namespace cuda;
  const HoughSpace& space = job.space;
  const int side = clamped(static_cast<int>(hough_side * space.spacing.rho), warp_size, hough_side);
  const Tiles squares(space.size.width, space.size.height, side, side);
  const dim3 blocks(squares.count, divide_up(space.angles, warp_size));
  launch_early(hough_kernel<HoughVotes>, {blocks, hough_threads}, stream, job, squares, side);
}

}  // namespace regions
}  // namespace pixmill

// Three kernels: one finds the ridges, one links those that touch, and one writes the edges.
#pragma once

#include "gpu/head_start.cuh"
#include "ops/filters/canny/hysteresis.cuh"
#include "ops/filters/gradient_field/walk.cuh"

namespace pixmill {
namespace cuda {

__device__ inline Magnitudes with_neighbours(float own) {
  return {__shfl_up_sync(whole_warp, own, 1), own, __shfl_down_sync(whole_warp, own, 1)};
}

template <class Op, int Side>
__global__ void __launch_bounds__(gradient_threads)
    ridges_kernel(const __grid_constant__ HeadStart head, const __grid_constant__ CannyJob<Op> job,
                  Tiles tiles) {
  using Walk = GradientWalk<Side, Op::channels, 1>;
  static_assert(Walk::width == EdgeBits::strip_width);
  prefetch(head);
  wait_for_stream_only();  // The next kernel's blocks would crowd a small image's.
  if (Walk::own_tile() >= tiles.count) return;
  const int strip = tiles.column(Walk::own_tile());
  Walk walk(job.field, tiles);
  Slope slope = walk.start();
  Magnitudes level = with_neighbours(job.op.magnitude(slope));
  Magnitudes above = level;
  // Of the tile's row with this lane's number.
  Npp32u ridges = 0;
  Npp32u strong = 0;
  const int kept_row = walk.top + Warp::rank();

  walk.proceed(slope, [&](int y, Slope next) {
    const Magnitudes below = with_neighbours(job.op.magnitude(next));
    const Npp32u row_ridges =
        __ballot_sync(whole_warp, job.op.is_ridge(slope, above, level, below));
    const Npp32u row_strong = __ballot_sync(whole_warp, level.own >= job.op.high);
    if (y == kept_row) ridges = row_ridges, strong = row_strong;
    above = level;
    level = below;
    slope = next;
  });

  ridges &= __ballot_sync(whole_warp, walk.has_results());
  RidgeForest(job.bits).plant(strip, walk.top, walk.bottom - walk.top, ridges, strong);
}

inline constexpr int link_warps = 4;

// Two warps take each tile of the walk, with a lane for each pixel of its top or its left side.
static __global__ void __launch_bounds__(link_warps* warp_size)
    link_ridges_kernel(const __grid_constant__ EdgeBits bits, int tile_height, Tiles tiles) {
  wait_for_stream();
  const unsigned tile = blockIdx.x * (link_warps / 2) + Warp::index() / 2;
  const bool is_top = Warp::index() % 2 == 0;
  if (tile >= tiles.count || Warp::rank() >= (is_top ? EdgeBits::strip_width : tile_height)) return;
  const int x = tiles.column(tile) * EdgeBits::strip_width + (is_top ? Warp::rank() : 0);
  const int y = tiles.row(tile) * tile_height + (is_top ? 0 : Warp::rank());
  RidgeForest(bits).link(x, y, is_top ? NppiPoint{0, 1} : NppiPoint{1, 0});
}

// The last kernel gives a warp a strip, and a lane one row of it.
struct StripTile {
  static constexpr int strips = 8;
  static constexpr int threads = strips * warp_size;
  static constexpr int width = strips * EdgeBits::strip_width;

  int column, top;

  __device__ explicit StripTile(Tiles tiles)
      : column(tiles.column(blockIdx.x)), top(tiles.row(blockIdx.x) * warp_size) {}
  __device__ int own_strip() const { return column * strips + Warp::index(); }
  __device__ int own_row() const { return top + Warp::rank(); }
};

// Of the aligned pack that starts `x` pixels into a row of `width`, which may be before it.
__device__ inline void write_edge_pack(Npp8u* row, int x, int width, Npp32u edges) {
  constexpr int pack = widest_access;
  if (x >= 0 && x <= width - pack) {
    Pack<Npp8u, pack> bytes;
    // The product moves each of four bits to the bottom of its own byte.
    for (int i = 0; i < pack / 4; ++i)
      bytes.word[i] = ((edges >> 4 * i & 15) * 0x204081 & 0x01010101) * 255;
    bytes.store(row + x);
    return;
  }
#pragma unroll 1
  for (int k = greater(0, -x); k < lesser(pack, width - x); ++k)
    row[x + k] = (edges >> k & 1) * 255;
}

static __global__ void __launch_bounds__(StripTile::threads)
    write_edges_kernel(const __grid_constant__ EdgeBits bits, View<Npp8u> destination, int width,
                       Tiles tiles) {
  constexpr int strip_width = EdgeBits::strip_width;
  constexpr int packs = StripTile::width / widest_access + 1;
  // An odd length keeps a warp's stores in different banks.
  __shared__ Npp32u edges[warp_size][StripTile::strips + 1];
  wait_for_stream();
  const StripTile tile(tiles);
  edges[Warp::rank()][Warp::index()] =
      RidgeForest(bits).all_edges(tile.own_strip(), tile.own_row()) >> 1;
  __syncthreads();

  const int left = tile.column * StripTile::width;
  const int rows = lesser(warp_size, bits.height - tile.top);
  for (int r = Block::rank() / packs; r < rows; r += StripTile::threads / packs) {
    Npp8u* const row = destination.row(tile.top + r) + left;
    const int x =
        Block::rank() % packs * widest_access - static_cast<int>(address_of(row) % widest_access);
    const int strip = clamped(x / strip_width, 0, StripTile::strips - 2);
    const Npp64u both = edges[r][strip] | Npp64u{edges[r][strip + 1]} << strip_width;
    write_edge_pack(row, x, lesser(StripTile::width, width - left),
                    x < 0 ? both << -x : both >> (x - strip * strip_width));
  }
}

template <int Side, class Op>
void enqueue_edges(const CannyJob<Op>& job, cudaStream_t stream) {
  using Walk = GradientWalk<Side, Op::channels, 1>;
  const Tiles walks = Walk::tiles(job.field.size);
  launch_early(ridges_kernel<Op, Side>, Walk::grid(walks), stream,
               {job.field.source, job.destination, job.field.size}, job, walks);
  if (job.op.low < job.op.high) {
    const Grid grid{divide_up<unsigned>(walks.count, link_warps / 2), link_warps * warp_size};
    launch_early(link_ridges_kernel, grid, stream, job.bits, Walk::height, walks);
  }
  const auto [width, height] = job.field.size;
  const Tiles tiles(width, height, StripTile::width, warp_size);
  launch_early(write_edges_kernel, {tiles.count, StripTile::threads}, stream, job.bits,
               job.destination, width, tiles);
}

}  // namespace cuda

template <class Op>
void enqueue(const CannyJob<Op>& job, cudaStream_t stream) {
  job.field.side == 3 ? cuda::enqueue_edges<3>(job, stream) : cuda::enqueue_edges<5>(job, stream);
}

}  // namespace pixmill

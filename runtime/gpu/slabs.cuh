// Three-dimensional grids of any height and depth.
#pragma once

#include "gpu/launch.cuh"

namespace pixmill::cuda {

// Where a launch's blocks lie in the whole grid.
struct Slab {
  unsigned first_y;
  unsigned first_z;
  unsigned z_step;  // 0 where a batch's frames have the launch's z

  __device__ int y() const { return static_cast<int>(first_y + blockIdx.y); }
  __device__ int z() const { return static_cast<int>(first_z + blockIdx.z * z_step); }
};

// One launch, unless the grid is taller or deeper than CUDA allows. Unlike Tiles, it costs the
// threads no division. The kernel is one for launch_early().
template <class... Parameters>
void launch_slabs(void (*kernel)(Slab, Parameters...), const Grid& grid, cudaStream_t stream,
                  std::type_identity_t<Parameters>... arguments) {
  constexpr unsigned limit = 65535;
  const dim3 all = grid.blocks;
  const bool is_batch = frames::in_launch() > 1;
  const unsigned depth = is_batch ? 1 : limit;
  for (unsigned z = 0; z < all.z; z += depth) {
    for (unsigned y = 0; y < all.y && all.x > 0; y += limit) {
      const dim3 blocks(all.x, lesser(all.y - y, limit), lesser(all.z - z, depth));
      const Slab slab{y, z, is_batch ? 0U : 1U};
      launch_early(kernel, {blocks, grid.threads}, stream, slab, arguments...);
    }
  }
}

inline dim3 blocks_over(NppiSize size, int block_width, int block_height, int depth) {
  return dim3(divide_up(size.width, block_width), divide_up(size.height, block_height), depth);
}

}  // namespace pixmill::cuda

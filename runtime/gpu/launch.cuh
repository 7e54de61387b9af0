// Starting kernels, and the teams of threads inside them.
#pragma once

#include <initializer_list>
#include <type_traits>

#include "core/frames.hpp"
#include "core/gpu.hpp"
#include "core/portable.hpp"

namespace pixmill {
namespace cuda {

inline constexpr int warp_size = 32;
inline constexpr unsigned whole_warp = ~0U;
// A kernel must ask for more shared memory than this.
inline constexpr std::size_t default_shared_bytes = 48 * 1024;

// Turing holds half of Hopper's threads on a multiprocessor, and most other cards three quarters.
constexpr int blocks_that_fit(int threads, int blocks) {
#if __CUDA_ARCH__ == 750
  return lesser(blocks, 1024 / threads);
#elif __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ / 100 == 10
  return lesser(blocks, 2048 / threads);
#else
  return lesser(blocks, 1536 / threads);
#endif
}

// A kernel's threads, and then the blocks that a multiprocessor should hold at once.
#define PIXMILL_BOUNDS(threads, ...) \
  __launch_bounds__(threads, ::pixmill::cuda::blocks_that_fit(threads, __VA_ARGS__))

struct Grid {
  dim3 blocks;
  dim3 threads;
  std::size_t shared_bytes = 0;
};

// A kernel that launch_early() starts may work out its addresses at once, but must wait before it
// touches memory. It must not use __ldg or __restrict__, whose loads may move above the wait.

// Until all earlier work on the stream is done and visible.
__device__ inline void wait_for_stream_only() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// Once all blocks have called it, the next kernel's blocks take the places that are free.
__device__ inline void let_next_kernel_start() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// Several short kernels can then be on their way at once.
__device__ inline void wait_for_stream() {
  let_next_kernel_start();
  wait_for_stream_only();
}

// Only the next kernel starts beside this one. Where many pile up, a small image's blocks are dealt
// unevenly to the multiprocessors: filters at 640 x 480 took a tenth longer on an H200.
__device__ inline void wait_for_turn() {
  wait_for_stream_only();
  let_next_kernel_start();
}

inline void launch_erased(const void* kernel, const Grid& grid, cudaStream_t stream,
                          void** arguments, bool early) {
  if (grid.shared_bytes > default_shared_bytes) {
    // Always the device's limit, so that threads with different needs cannot undercut each other.
    gpu::check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    static_cast<int>(gpu::current().shared_per_block_on_request)),
               "requesting shared memory");
  }
  cudaLaunchAttribute overlap{};
  overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  overlap.val.programmaticStreamSerializationAllowed = 1;
  // The compiler may fetch an array's last element with the rest of its 16 bytes.
  const std::size_t shared_bytes = round_up(grid.shared_bytes, std::size_t{16});
  const dim3 blocks(grid.blocks.x, grid.blocks.y, grid.blocks.z * frames::in_launch());
  const cudaLaunchConfig_t config{blocks, grid.threads, shared_bytes,
                                  stream, &overlap,     early ? 1U : 0U};
  gpu::check(cudaLaunchKernelExC(&config, kernel, arguments), "launching the kernel");
}

template <class... Parameters>
void launch(void (*kernel)(Parameters...), const Grid& grid, cudaStream_t stream,
            std::type_identity_t<Parameters>... arguments) {
  void* pointers[] = {&arguments...};
  launch_erased(reinterpret_cast<const void*>(kernel), grid, stream, pointers, false);
}

// For a kernel that waits, as above: its launch overlaps the end of the one before.
template <class... Parameters>
void launch_early(void (*kernel)(Parameters...), const Grid& grid, cudaStream_t stream,
                  std::type_identity_t<Parameters>... arguments) {
  void* pointers[] = {&arguments...};
  launch_erased(reinterpret_cast<const void*>(kernel), grid, stream, pointers, gpu::kernels_wait());
}

// Tiles of an image, numbered in row order along the grid's x, which alone has room for any size.
struct Tiles {
  unsigned across;
  unsigned count;
  unsigned inverse;  // of `across`, in units of 2^-32. A division takes twenty instructions.

  Tiles(Index width, Index height, Index tile_width, Index tile_height)
      : across(static_cast<unsigned>(divide_up(width, tile_width))),
        count(across * static_cast<unsigned>(divide_up(height, tile_height))),
        inverse(~0U / greater(across, 1U)) {}

  __device__ int column(unsigned tile) const { return static_cast<int>(tile - row(tile) * across); }
  __device__ int row(unsigned tile) const {
    const unsigned estimate = __umulhi(tile, inverse);  // It is one short at most.
    return static_cast<int>(estimate + (tile - estimate * across >= across ? 1 : 0));
  }
};

__device__ inline std::byte* dynamic_shared() {
  extern __shared__ __align__(16) std::byte shared_memory[];
  return shared_memory;
}

// Blocks are one-dimensional.
struct Block {
  __device__ static int rank() { return static_cast<int>(threadIdx.x); }
  __device__ static int size() { return static_cast<int>(blockDim.x); }
  __device__ static void sync() { __syncthreads(); }
  __device__ static bool sync_any(bool value) { return __syncthreads_or(value) != 0; }
};

struct Warp {
  __device__ static int index() { return static_cast<int>(threadIdx.x / warp_size); }
  __device__ static int rank() { return static_cast<int>(threadIdx.x % warp_size); }
  __device__ static int size() { return warp_size; }

  __device__ static Npp64u sum(Npp64u value) {
    for (int mask = 1; mask < warp_size; mask *= 2)
      value += __shfl_xor_sync(whole_warp, value, mask);
    return value;
  }

  // Of values that add up to less than 2^32.
  __device__ static Npp32u small_sum(Npp32u value) {
#if __CUDA_ARCH__ >= 800
    return __reduce_add_sync(whole_warp, value);
#else
    return uniform(static_cast<Npp32u>(sum(value)));
#endif
  }

  // For a value that all lanes have. Unless the compiler knows that, a branch on it gets a second
  // copy of every shuffle after it.
  template <class T>
  __device__ static T uniform(T value) {
    return __shfl_sync(whole_warp, value, 0);
  }

  template <class T>
  __device__ static T inclusive_sum(T value) {
    for (int distance = 1; distance < warp_size; distance *= 2) {
      const T before = __shfl_up_sync(whole_warp, value, distance);
      if (rank() >= distance) value += before;
    }
    return value;
  }
};

}  // namespace cuda

// Each skeleton overloads enqueue() for its job.
template <class Job>
void run_on_gpu(const Job& job, cudaStream_t stream) {
  enqueue(job, stream);
}

}  // namespace pixmill

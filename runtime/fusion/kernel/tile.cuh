// A warp's tile of a fused kernel, and the block that holds a few.
#pragma once

#include "core/segment.hpp"
#include "fusion/tiling.hpp"

// NVRTC's kernels are found by name. The build's share a file, each in a namespace of its own.
#ifdef __CUDACC_RTC__
#define PIXMILL_FUSED_KERNEL extern "C" __global__ void __launch_bounds__(block_threads)
#else
#define PIXMILL_FUSED_KERNEL __global__ void __launch_bounds__(block_threads)
#endif

namespace pixmill::fusion {

inline constexpr unsigned all_lanes = ~0U;

// Keeps a branch that is seldom taken from becoming a select for each register that it sets.
__device__ __forceinline__ void stay_a_branch() { asm volatile(""); }

__device__ __forceinline__ void admit_next_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// The next kernel is not admitted. Its blocks would crowd onto the
// multiprocessors that had room, and one wave of tiles then took up to twice as long.
__device__ __forceinline__ void wait_for_earlier_kernels() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// The threads that start a stage together. Its number gives it shared memory of its own.
template <int Stage>
struct BlockFor {
#ifdef __CUDA_ARCH__
  __device__ static int rank() { return static_cast<int>(threadIdx.x); }
  __device__ static int size() { return block_threads; }
  __device__ static void sync() { __syncthreads(); }

  // `value(0)` to `value(N - 1)`. Each lane works out one for its warp.
  template <class T, int N, class Value>
  __device__ static Pixel<T, N> between_lanes(Value value) {
    static_assert(N <= lanes);
    const T own = value(lesser(rank() % lanes, N - 1));
    Pixel<T, N> all;
#pragma unroll
    for (int i = 0; i < N; ++i) all[i] = __shfl_sync(all_lanes, own, i);
    return all;
  }

  template <class T>
  __device__ static T& shared() {
    __shared__ __align__(16) char memory[sizeof(T)];
    return *reinterpret_cast<T*>(memory);
  }
#else
  // nvcc's pass for the host reads a pipeline's stages too, though it calls none.
  __host__ __device__ static int rank();
  __host__ __device__ static int size();
  __host__ __device__ static void sync();
  template <class T, int N, class Value>
  __host__ __device__ static Pixel<T, N> between_lanes(Value value);
  template <class T>
  __host__ __device__ static T& shared();
#endif
};

// Through a shuffle, which tells the compiler that all lanes agree.
__device__ __forceinline__ unsigned first_tile() {
  return __shfl_sync(all_lanes, blockIdx.x * block_warps + threadIdx.x / lanes, 0);
}

__device__ __forceinline__ unsigned tile_stride() { return gridDim.x * block_warps; }

// Each lane has `Pixels` of every row. The lanes at both ends only feed their neighbours' windows.
// An image is ragged if its last lane has fewer.
template <int Pixels, int LeftLanes, int RightLanes, bool IsRagged>
struct TileOf {
  static constexpr int pixels = Pixels;
  static constexpr int left_lanes = LeftLanes;
  static constexpr bool is_ragged = IsRagged;

  NppiSize size;
  int left;  // the first lane's x
  int x;
  int top, bottom;
  int owned;  // of this lane's pixels

  __device__ TileOf(const Tiling& tiling, unsigned index) : size(tiling.size) {
    constexpr int owning = lanes - LeftLanes - RightLanes;
    const auto lane = static_cast<int>(threadIdx.x % lanes);
    left = (static_cast<int>(index % tiling.across) * owning - LeftLanes) * Pixels;
    x = left + lane * Pixels;
    top = static_cast<int>(index / tiling.across) * tiling.rows;
    bottom = lesser(top + tiling.rows, size.height);
    const bool owns = lane >= LeftLanes && lane < lanes - RightLanes && x < size.width;
    owned = !owns ? 0 : IsRagged ? lesser(Pixels, size.width - x) : Pixels;
  }

  // A lane past the image takes the first lane's pixels, which no result depends on.
  __device__ int loaded_x() const { return x >= 0 && x < size.width ? x : 0; }
  __device__ bool passes_a_side() const { return left < 0 || left + lanes * Pixels > size.width; }

  __device__ Place at(int y) const {
    const bool owns_row = y >= top && y < bottom;
    return {x, y, owns_row ? owned : 0};
  }
  __device__ Place within(int y) const { return {x, y, owned}; }
};

}  // namespace pixmill::fusion

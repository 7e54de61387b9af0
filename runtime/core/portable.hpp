// What lets one function serve both back ends.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "nppdefs.h"

// In the GPU's code of a fused kernel, whichever compiler makes it.
#if defined(__CUDACC_RTC__) || (defined(PIXMILL_BUILT_KERNELS) && defined(__CUDA_ARCH__))
#define PIXMILL_FUSING
#endif

// Where a user chooses which op follows which. The generator defines it for users' pipelines.
#if defined(__CUDACC_RTC__) || defined(PIXMILL_BUILT_KERNELS)
#define PIXMILL_CHAINS_ANY_OPS
#endif

#ifdef __CUDACC__
#define PIXMILL_SHARED __host__ __device__ __forceinline__
#define PIXMILL_SELDOM __host__ __device__ __noinline__
#else
#define PIXMILL_SHARED inline
#define PIXMILL_SELDOM inline
#endif

// On the GPU, a rolled loop stays small and an unrolled one keeps its arrays in registers.
#ifdef __CUDA_ARCH__
#define PIXMILL_ROLLED _Pragma("unroll 1")
#define PIXMILL_UNROLLED _Pragma("unroll")
#else
#define PIXMILL_ROLLED
#define PIXMILL_UNROLLED
#endif

namespace pixmill {

using Index = std::int64_t;
__extension__ using Npp128u = unsigned __int128;
__extension__ using Npp128s = __int128;

template <class T>
PIXMILL_SHARED constexpr T divide_up(T count, T group) {
  return count / group + (count % group != 0 ? 1 : 0);
}

template <class T>
PIXMILL_SHARED constexpr T round_up(T count, T multiple) {
  return divide_up(count, multiple) * multiple;
}

// By value, unlike std::min and std::max, so that device code may pass constants.
template <class T>
PIXMILL_SHARED constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
PIXMILL_SHARED constexpr T greater(T a, T b) {
  return a < b ? b : a;
}

template <class T>
PIXMILL_SHARED constexpr T clamped(T value, T low, T high) {
  return lesser(greater(value, low), high);
}

PIXMILL_SHARED std::uintptr_t address_of(const void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

// The threads that prepare something together: a block or warp on the GPU, this one on the CPU.
struct Alone {
  static constexpr int rank() { return 0; }
  static constexpr int size() { return 1; }
  static constexpr void sync() {}
  static constexpr bool sync_any(bool value) { return value; }
  static constexpr Npp64u sum(Npp64u value) { return value; }
  static constexpr Npp32u small_sum(Npp32u value) { return value; }
};

}  // namespace pixmill

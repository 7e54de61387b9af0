// The kernel's side of head_start.hpp.
#pragma once

#include "gpu/head_start.hpp"
#include "gpu/launch.cuh"
#include "gpu/pack.cuh"

namespace pixmill::cuda {

// First in a kernel, before any wait. Only Hopper's and later kernels start early enough to gain.
__device__ inline void prefetch([[maybe_unused]] const HeadStart& head) {
#if __CUDA_ARCH__ >= 900
  constexpr int fetched_bytes = 64;
  const unsigned block = blockIdx.y * gridDim.x + blockIdx.x;
  if (block >= head.blocks || (blockIdx.z | threadIdx.y | threadIdx.z) != 0) return;
  const unsigned blocks = lesser(head.blocks, gridDim.x * gridDim.y);
#pragma unroll 1
  for (int k = 0; k < head.images; ++k) {
    const ReadRows& image = head.rows[k];
#pragma unroll 1
    for (unsigned i = block; i < image.count; i += blocks) {
      const int y = head.bands == 1 ? i
                                    : lesser<int>(i % head.bands * head.spacing + i / head.bands,
                                                  head.last_row);
      const char* row = image.first + Index{y} * image.step;
#pragma unroll 1
      for (int x = threadIdx.x * fetched_bytes; x < image.bytes; x += blockDim.x * fetched_bytes)
        prefetch(row + x);
    }
  }
#endif
}

}  // namespace pixmill::cuda

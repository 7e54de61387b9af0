// The driver picks machine code or compiles PTX, alike for all kernels, so one tells of them all.
#include "core/gpu.hpp"

namespace pixmill {
namespace {

__global__ void probe_kernel() {}

}  // namespace

int gpu::loaded_architecture() {
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, probe_kernel), "loading the kernels");
  return attributes.ptxVersion;
}

}  // namespace pixmill

#include "gpu_timer.hpp"

namespace bench {
namespace {

// About 25 microseconds, which is longer than a host takes to queue a call.
constexpr long long cycles_per_call = 50'000;

__global__ void stay_busy(long long cycles) {
  for (const long long start = clock64(); clock64() - start < cycles;) {
  }
}

__global__ void copy(const uint4* from, uint4* to, std::size_t count) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) to[i] = from[i];
}

}  // namespace

double time_on_gpu(cudaStream_t stream, int calls, const std::function<void()>& queue) {
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  stay_busy<<<1, 1, 0, stream>>>((calls + 4) * cycles_per_call);
  cudaEventRecord(start, stream);
  queue();
  cudaEventRecord(stop, stream);
  cudaEventSynchronize(stop);
  float milliseconds = NAN;
  cudaEventElapsedTime(&milliseconds, start, stop);
  cudaEventDestroy(start);
  cudaEventDestroy(stop);
  return 1000.0 * milliseconds;
}

void copy_on_gpu(const void* from, void* to, std::size_t bytes, cudaStream_t stream) {
  const std::size_t count = bytes / sizeof(uint4);
  copy<<<count / 256 + 1, 256, 0, stream>>>(static_cast<const uint4*>(from),
                                            static_cast<uint4*>(to), count);
}

}  // namespace bench

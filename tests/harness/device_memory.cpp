#include <cuda_runtime_api.h>

#include <cstdint>
#include <stdexcept>

#include "harness/backend.hpp"

namespace harness {
namespace {

// Each thread has a stream that does not wait for the default one, so stray work shows.
class DeviceMemory : public Memory {
 public:
  DeviceMemory() {
    cudaMemPool_t pool = nullptr;
    check_cuda(cudaDeviceGetDefaultMemPool(&pool, 0));
    std::uint64_t kept_bytes = std::uint64_t{3} << 30;
    check_cuda(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept_bytes));
  }

 private:
  cudaStream_t stream() const override {
    thread_local cudaStream_t own = nullptr;
    if (own == nullptr) check_cuda(cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking));
    return own;
  }
  std::byte* allocate(std::size_t bytes) const override {
    void* block = nullptr;
    check_cuda(cudaMallocAsync(&block, bytes, stream()));
    return static_cast<std::byte*>(block);
  }
  void free(std::byte* block) const override { cudaFreeAsync(block, stream()); }
  void fill(std::byte* block, std::byte value, std::size_t bytes) const override {
    check_cuda(cudaMemsetAsync(block, static_cast<int>(value), bytes, stream()));
  }
  void copy(const void* from, std::size_t from_step, void* to, std::size_t to_step,
            std::size_t row_bytes, int rows) const override {
    check_cuda(cudaMemcpy2DAsync(to, to_step, from, from_step, row_bytes, rows, cudaMemcpyDefault,
                                 stream()));
  }
  void wait() const override { check_cuda(cudaStreamSynchronize(stream())); }
};

}  // namespace

void check_cuda(int cuda_error) {
  if (cuda_error != cudaSuccess) {
    throw std::runtime_error(cudaGetErrorString(static_cast<cudaError_t>(cuda_error)));
  }
}

const Memory* device_memory() {
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) return nullptr;
  static const DeviceMemory memory;
  return &memory;
}

}  // namespace harness

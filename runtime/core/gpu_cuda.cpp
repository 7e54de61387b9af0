#include <cuda_runtime_api.h>

#include <algorithm>
#include <mutex>
#include <vector>

#include "core/gpu.hpp"
#include "core/status.hpp"

namespace pixmill::gpu {
namespace {

Device describe(int id) {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, id), "querying the device");
  Device device{.id = id,
                .multiprocessors = properties.multiProcessorCount,
                .threads_per_multiprocessor = properties.maxThreadsPerMultiProcessor,
                .threads_per_block = properties.maxThreadsPerBlock,
                .shared_per_block = properties.sharedMemPerBlock,
                .shared_per_block_on_request = properties.sharedMemPerBlockOptin,
                .shared_per_multiprocessor = properties.sharedMemPerMultiprocessor,
                .major = properties.major,
                .minor = properties.minor,
                .name = {}};
  std::ranges::copy(properties.name, device.name.begin());
  return device;
}

}  // namespace

void check(int cuda_error, const char* action) {
  if (cuda_error == cudaSuccess) return;
  cudaGetLastError();  // Reported here, so a statically linked caller must not meet it again.
  const auto error = static_cast<cudaError_t>(cuda_error);
  const bool no_gpu = error == cudaErrorInsufficientDriver || error == cudaErrorNoDevice;
  fail(error == cudaErrorMemoryAllocation ? NPP_NO_MEMORY_ERROR : NPP_CUDA_KERNEL_EXECUTION_ERROR,
       "%s failed: %s%s", action, cudaGetErrorString(error),
       no_gpu ? "; without a GPU, use PIXMILL_HOST_STREAM" : "");
}

int count() {
  int devices = 0;
  return cudaGetDeviceCount(&devices) == cudaSuccess ? devices : 0;
}

const Device& current() {
  int id = 0;
  check(cudaGetDevice(&id), "finding the device");
  // A query takes a millisecond, so each device is asked once.
  static std::vector<std::once_flag> described(count());
  static std::vector<Device> devices(count());
  std::call_once(described.at(id), [id] { devices[id] = describe(id); });
  return devices[id];
}

unsigned stream_flags(cudaStream_t stream) {
  unsigned flags = 0;
  check(cudaStreamGetFlags(stream, &flags), "querying the stream");
  return flags;
}

void synchronize(cudaStream_t stream) {
  check(cudaStreamSynchronize(stream), "waiting for the stream");
}

void* allocate(std::size_t bytes) {
  void* memory = nullptr;
  check(cudaMalloc(&memory, bytes), "allocating device memory");
  return memory;
}

void free(void* memory) { check(cudaFree(memory), "freeing device memory"); }

void* allocate_async(std::size_t bytes, cudaStream_t stream) {
  void* memory = nullptr;
  check(cudaMallocAsync(&memory, bytes, stream), "allocating device memory");
  return memory;
}

void free_async(void* memory, cudaStream_t stream) {
  check(cudaFreeAsync(memory, stream), "freeing device memory");
}

void copy(const void* from, std::size_t from_step, void* to, std::size_t to_step, Rows rows,
          cudaStream_t stream) {
  check(cudaMemcpy2DAsync(to, to_step, from, from_step, rows.bytes, rows.count, cudaMemcpyDefault,
                          stream),
        "copying");
}

}  // namespace pixmill::gpu

#include <cuda_runtime_api.h>

#include <algorithm>
#include <cstdint>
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

// The default pool gives its memory back whenever a stream is waited for; this one keeps some.
cudaMemPool_t create_pool(int id) {
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {cudaMemLocationTypeDevice, id};
  cudaMemPool_t pool = nullptr;
  check(cudaMemPoolCreate(&pool, &properties), "creating a memory pool");
  std::uint64_t kept_bytes = std::uint64_t{64} << 20;
  check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept_bytes),
        "creating a memory pool");
  return pool;
}

// What `Make` gave for the current device the first time.
template <auto Make>
const auto& once_per_device() {
  int id = 0;
  check(cudaGetDevice(&id), "finding the device");
  static std::vector<std::once_flag> made(count());
  static std::vector<decltype(Make(0))> values(count());
  std::call_once(made.at(id), [id] { values[id] = Make(id); });
  return values[id];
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

const Device& current() { return once_per_device<describe>(); }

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
  check(cudaMallocFromPoolAsync(&memory, bytes, once_per_device<create_pool>(), stream),
        "allocating device memory");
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

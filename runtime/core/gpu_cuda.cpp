#include <cuda.h>
#include <cuda_runtime_api.h>
#include <dlfcn.h>

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <string>
#include <vector>

#include "built_code.h"
#include "core/architectures.hpp"
#include "core/gpu.hpp"
#include "core/status.hpp"

namespace pixmill::gpu {
namespace {

constexpr int built_architectures[] = {PIXMILL_ARCHITECTURES};

// Found without a context on any device, since each would take memory there.
struct Survey {
  int present = 0;
  int usable = 0;
  std::string obstacle;
};

Survey survey_devices() {
  Survey found;
  const int driver = driver_version();
  if (const cudaError_t error = cudaGetDeviceCount(&found.present); error != cudaSuccess) {
    cudaGetLastError();
    if (driver == 0 || error != cudaErrorInsufficientDriver) return {};
    return {.obstacle = "the driver is for CUDA " + cuda_version_name(driver) +
                        ", and this build needs one for CUDA " +
                        std::to_string(CUDART_VERSION / 1000)};
  }
  for (int id = 0; id < found.present; ++id) {
    cudaDeviceProp card{};
    if (cudaGetDeviceProperties(&card, id) != cudaSuccess) continue;
    const std::string obstacle = BuiltCode{built_architectures, CUDART_VERSION}.obstacle(
        card.name, 10 * card.major + card.minor, driver);
    if (obstacle.empty()) ++found.usable;
    if (found.obstacle.empty()) found.obstacle = obstacle;
  }
  return found;
}

const Survey& survey() {
  // Never destroyed, like the message that it lends out.
  static const auto* found = new Survey(survey_devices());
  return *found;
}

// While any thread captures a graph, CUDA refuses calls that it cannot record, and spoils the
// graph.
class OutsideCapture {
 public:
  OutsideCapture() { cudaThreadExchangeStreamCaptureMode(&mode_); }
  ~OutsideCapture() { cudaThreadExchangeStreamCaptureMode(&mode_); }
  OutsideCapture(const OutsideCapture&) = delete;
  OutsideCapture& operator=(const OutsideCapture&) = delete;

 private:
  cudaStreamCaptureMode mode_ = cudaStreamCaptureModeRelaxed;
};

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

int architecture_of_code(int /*id*/) { return loaded_architecture(); }

// What `Make` gave for the current device the first time.
template <auto Make>
const auto& once_per_device() {
  int id = 0;
  check(cudaGetDevice(&id), "finding the device");
  static std::vector<std::once_flag> made(survey().present);
  static std::vector<decltype(Make(0))> values(survey().present);
  std::call_once(made.at(id), [id] {
    const OutsideCapture outside;
    values[id] = Make(id);
  });
  return values[id];
}

// CUDA 12.4's runtime cannot load code, but the driver that it has opened can.
template <class Function>
Function* in_driver(const char* name) {
  static void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
  return reinterpret_cast<Function*>(driver != nullptr ? dlsym(driver, name) : nullptr);
}

}  // namespace

void check(int cuda_error, const char* action) {
  if (cuda_error == cudaSuccess) return;
  cudaGetLastError();  // Reported here, so a statically linked caller must not meet it again.
  const auto error = static_cast<cudaError_t>(cuda_error);
  const bool misfits = error == cudaErrorNoKernelImageForDevice ||
                       error == cudaErrorUnsupportedPtxVersion ||
                       error == cudaErrorInsufficientDriver;
  fail(error == cudaErrorMemoryAllocation ? NPP_NO_MEMORY_ERROR : NPP_CUDA_KERNEL_EXECUTION_ERROR,
       "%s failed: %s%s", action,
       misfits && obstacle() != nullptr ? obstacle() : cudaGetErrorString(error),
       count() == 0 ? "; without a GPU, use PIXMILL_HOST_STREAM" : "");
}

int count() { return survey().usable; }

const char* obstacle() { return survey().obstacle.empty() ? nullptr : survey().obstacle.c_str(); }

bool kernels_wait() { return once_per_device<architecture_of_code>() >= 90; }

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

int driver_version() {
  int version = 0;
  cudaDriverGetVersion(&version);
  return version;
}

Module::Module(const void* code) {
  const OutsideCapture outside;
  auto* const load = in_driver<decltype(cuLibraryLoadData)>("cuLibraryLoadData");
  CUlibrary library = nullptr;
  if (load != nullptr &&
      load(&library, code, nullptr, nullptr, 0, nullptr, nullptr, 0) == CUDA_SUCCESS)
    library_ = library;
}

const void* Module::kernel(const char* name) const {
  const OutsideCapture outside;
  auto* const find = in_driver<decltype(cuLibraryGetKernel)>("cuLibraryGetKernel");
  CUkernel found = nullptr;
  const bool is_found = library_ != nullptr && find != nullptr &&
                        find(&found, static_cast<CUlibrary>(library_), name) == CUDA_SUCCESS;
  return is_found ? found : nullptr;
}

int resident_blocks(const void* kernel, int threads) {
  const OutsideCapture outside;
  int blocks = 0;
  if (cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, 0) == cudaSuccess)
    return blocks;
  cudaGetLastError();
  return 0;
}

void launch(const void* kernel, bool waits, unsigned blocks, unsigned frames, unsigned threads,
            void* argument, cudaStream_t stream) {
  cudaLaunchAttribute overlap{};
  overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  overlap.val.programmaticStreamSerializationAllowed = 1;
  const unsigned attributes = waits ? 1 : 0;
  const cudaLaunchConfig_t config{{blocks, 1, frames}, threads, 0, stream, &overlap, attributes};
  check(cudaLaunchKernelExC(&config, kernel, &argument), "launching the fused kernel");
}

}  // namespace pixmill::gpu

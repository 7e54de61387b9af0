// All that pixmill asks of the CUDA runtime besides launches. A failure throws, through fail().
// gpu_cuda.cpp implements it; a build without nvcc takes gpu_absent.cpp.
#pragma once

#include <array>
#include <cstddef>

#include "nppdefs.h"

namespace pixmill {

// Defined by the job's gpu.cuh, and instantiated by the generated kernel files.
template <class Job>
void run_on_gpu(const Job& job, cudaStream_t stream);

namespace gpu {

struct Device {
  int id;
  int multiprocessors;
  int threads_per_multiprocessor;
  int threads_per_block;
  std::size_t shared_per_block;
  std::size_t shared_per_block_on_request;
  std::size_t shared_per_multiprocessor;
  int major;
  int minor;
  std::array<char, 256> name;
};

struct Rows {
  std::size_t bytes;
  int count;
};

// Of the GPUs that this build runs on.
int count();
// Why it does not run on the others. Null if there are none.
const char* obstacle();
const Device& current();
// What the code that the driver loads for the current device was compiled for, such as 90.
int loaded_architecture();
// Whether that code has wait_for_stream(), so that a kernel may start early.
bool kernels_wait();
unsigned stream_flags(cudaStream_t stream);
void synchronize(cudaStream_t stream);
void* allocate(std::size_t bytes);
void free(void* memory);
void* allocate_async(std::size_t bytes, cudaStream_t stream);
void free_async(void* memory, cudaStream_t stream);
void copy(const void* from, std::size_t from_step, void* to, std::size_t to_step, Rows rows,
          cudaStream_t stream);
void upload(const void* from, void* to, std::size_t bytes, cudaStream_t stream);

// Such as 13000; 0 without a driver.
int driver_version();

// Code from a compiler at run time. Its bytes must last, and it is never unloaded.
class Module {
 public:
  explicit Module(const void* code);
  // Null if the code did not load, or lacks it.
  const void* kernel(const char* name) const;

 private:
  void* library_ = nullptr;
};

// On one multiprocessor; 0 if the kernel cannot run.
int resident_blocks(const void* kernel, int threads);
// Of such a kernel, which has one argument. If it `waits` for the stream itself, it starts early.
void launch(const void* kernel, bool waits, unsigned blocks, unsigned frames, unsigned threads,
            void* argument, cudaStream_t stream);

// Fails unless `cuda_error` is cudaSuccess.
void check(int cuda_error, const char* action);

}  // namespace gpu
}  // namespace pixmill

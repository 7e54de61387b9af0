#include "core/gpu.hpp"
#include "core/status.hpp"

namespace pixmill::gpu {
namespace {

[[noreturn]] void refuse() {
  fail(NPP_CUDA_KERNEL_EXECUTION_ERROR, "this build has no CUDA back end; use PIXMILL_HOST_STREAM");
}

}  // namespace

int count() { return 0; }
const char* obstacle() { return nullptr; }
const Device& current() { refuse(); }
bool kernels_wait() { return false; }
unsigned stream_flags(cudaStream_t) { refuse(); }
void synchronize(cudaStream_t) { refuse(); }
void* allocate(std::size_t) { refuse(); }
void free(void*) { refuse(); }
void* allocate_async(std::size_t, cudaStream_t) { refuse(); }
void free_async(void*, cudaStream_t) { refuse(); }
void copy(const void*, std::size_t, void*, std::size_t, Rows, cudaStream_t) { refuse(); }
void upload(const void*, void*, std::size_t, cudaStream_t) { refuse(); }
int driver_version() { return 0; }
Module::Module(const void*) { refuse(); }
const void* Module::kernel(const char*) const { return library_; }
int resident_blocks(const void*, int) { refuse(); }
void launch(const void*, bool, unsigned, unsigned, unsigned, void*, cudaStream_t) { refuse(); }

}  // namespace pixmill::gpu

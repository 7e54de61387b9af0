// The library's version, default stream, device and messages.
#pragma once

#include "core/edition.hpp"
#include "core/gpu.hpp"
#include "core/operands.hpp"
#include "core/scope.hpp"
#include "core/status.hpp"
#include "core/stream.hpp"
#include "cpu/thread_count.hpp"

namespace pixmill {

inline const NppLibraryVersion* library_version() { return &current_edition().version; }

inline void set_stream(Value<cudaStream_t> stream) { set_default_stream(stream.value); }

inline void fill_context(Pointer<NppStreamContext> out) {
  NppStreamContext context = default_context();
  if (!is_host(context.hStream)) {
    const gpu::Device& device = gpu::current();
    context.nCudaDeviceId = device.id;
    context.nMultiProcessorCount = device.multiprocessors;
    context.nMaxThreadsPerMultiProcessor = device.threads_per_multiprocessor;
    context.nMaxThreadsPerBlock = device.threads_per_block;
    context.nSharedMemPerBlock = device.shared_per_block;
    context.nCudaDevAttrComputeCapabilityMajor = device.major;
    context.nCudaDevAttrComputeCapabilityMinor = device.minor;
    context.nStreamFlags = gpu::stream_flags(context.hStream);
  }
  *out.data = context;
}

inline int gpu_count() { return gpu::count(); }
inline const char* gpu_obstacle() { return gpu::obstacle(); }
inline const char* gpu_name() { return gpu::current().name.data(); }
inline int multiprocessors() { return gpu::current().multiprocessors; }
inline int threads_per_block() { return gpu::current().threads_per_block; }
inline int threads_per_multiprocessor() { return gpu::current().threads_per_multiprocessor; }

inline void device_limits(Pointer<int> per_multiprocessor, Pointer<int> per_block,
                          Pointer<int> count) {
  *per_multiprocessor.data = threads_per_multiprocessor();
  *per_block.data = threads_per_block();
  *count.data = multiprocessors();
}

inline int checked_threads(Value<int> count) {
  if (count.value < 0 || count.value > cpu::most_threads) {
    fail(NPP_BAD_ARGUMENT_ERROR, "%s = %d is not from 0 to %d", count.name, count.value,
         cpu::most_threads);
  }
  return count.value;
}

inline int thread_count() { return cpu::thread_count(); }
inline void set_thread_count(Value<int> count) { cpu::set_thread_count(checked_threads(count)); }
inline void set_local_thread_count(Value<int> count) {
  cpu::set_local_thread_count(checked_threads(count));
}

inline const char* status_name_of(Value<NppStatus> status) { return status_name(status.value); }

inline void synchronize(Value<cudaStream_t> stream) {
  fusion::catch_up(stream.value);
  if (!is_host(stream.value)) gpu::synchronize(stream.value);
}

}  // namespace pixmill

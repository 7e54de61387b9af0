#include "ops/support/memory.hpp"

#include <pthread.h>

#include <climits>
#include <cstring>
#include <memory>
#include <mutex>
#include <new>
#include <unordered_set>

#include "core/gpu.hpp"
#include "core/scope.hpp"

namespace pixmill {
namespace {

// cudaMallocPitch's rule, and so NPP's; the host takes it too, so that steps agree.
constexpr std::size_t pitch_alignment = 512;

// nppiFree gets no stream, and the default may have changed, so host blocks are remembered.
class HostBlocks {
 public:
  void* allocate(std::size_t bytes) {
    void* block = ::operator new(bytes, std::align_val_t{pitch_alignment});
    const std::scoped_lock lock(mutex_);
    return *blocks_.insert(block).first;
  }

  // Whether the block was one of these.
  bool free(void* block) {
    const std::scoped_lock lock(mutex_);
    if (blocks_.erase(block) == 0) return false;
    ::operator delete(block, std::align_val_t{pitch_alignment});
    return true;
  }

  void lock() { mutex_.lock(); }
  void unlock() { mutex_.unlock(); }

 private:
  std::mutex mutex_;
  std::unordered_set<void*> blocks_;
};

HostBlocks& host_blocks() {
  // Never destroyed: a program may free its images from its own static destructors.
  static auto* blocks = new HostBlocks;
  return *blocks;
}

// A fork waits for the lock, which no thread would release in the child.
[[maybe_unused]] const int fork_handlers = pthread_atfork(
    [] { host_blocks().lock(); }, [] { host_blocks().unlock(); }, [] { host_blocks().unlock(); });

void require_room(Value<std::size_t> step, std::size_t row_bytes) {
  if (step.value < row_bytes) {
    fail(NPP_STEP_ERROR, "%s = %zu is less than a row's %zu bytes", step.name, step.value,
         row_bytes);
  }
}

}  // namespace

void* allocate(std::size_t count, std::size_t size, cudaStream_t stream) {
  if (count > PTRDIFF_MAX / size) {
    fail(NPP_NO_MEMORY_ERROR, "%zu times %zu bytes exceed the address space", count, size);
  }
  return is_host(stream) ? host_blocks().allocate(count * size) : gpu::allocate(count * size);
}

void* allocate_pitched(std::size_t row_bytes, Value<int> rows, int& step, cudaStream_t stream) {
  require_positive(rows);
  if (row_bytes > INT_MAX - pitch_alignment) {
    fail(NPP_SIZE_ERROR, "a row of %zu bytes is too long for an int step", row_bytes);
  }
  const std::size_t pitch = round_up(row_bytes, pitch_alignment);
  void* memory = allocate(rows.value, pitch, stream);
  step = static_cast<int>(pitch);
  return memory;
}

void free_anywhere(Value<void*> memory) {
  if (memory.value == nullptr || host_blocks().free(memory.value)) return;
  fusion::catch_up_with_thread();
  gpu::free(memory.value);
}

void allocate_async(Pointer<void*> memory, Value<std::size_t> bytes, Stream stream) {
  require_positive(bytes);
  *memory.data = is_host(stream.value) ? allocate(bytes.value, 1, stream.value)
                                       : gpu::allocate_async(bytes.value, stream.value);
}

void free_async(Value<void*> memory, Stream stream) {
  if (memory.value == nullptr || host_blocks().free(memory.value)) return;
  if (!fusion::frees_later(memory.value, stream.value)) gpu::free_async(memory.value, stream.value);
}

void upload(Pointer<const void> from, Pointer<void> to, Value<std::size_t> bytes, Stream stream) {
  fusion::catch_up(stream.value);
  if (!is_host(stream.value)) return gpu::upload(from.data, to.data, bytes.value, stream.value);
  std::memmove(to.data, from.data, bytes.value);
}

void copy_rows(Pointer<const void> from, Value<std::size_t> from_step, Pointer<void> to,
               Value<std::size_t> to_step, Value<std::size_t> row_bytes, Value<int> rows,
               Stream stream) {
  if (rows.value < 0) fail(NPP_SIZE_ERROR, "%s = %d is negative", rows.name, rows.value);
  require_room(from_step, row_bytes.value);
  require_room(to_step, row_bytes.value);
  fusion::catch_up(stream.value);
  if (!is_host(stream.value)) {
    gpu::copy(from.data, from_step.value, to.data, to_step.value, {row_bytes.value, rows.value},
              stream.value);
    return;
  }
  for (int y = 0; y < rows.value; ++y) {
    std::memmove(static_cast<char*>(to.data) + y * to_step.value,
                 static_cast<const char*>(from.data) + y * from_step.value, row_bytes.value);
  }
}

}  // namespace pixmill

// Allocation and copies, in the memory of whichever back end a stream names.
#pragma once

#include "core/operands.hpp"
#include "core/status.hpp"
#include "core/stream.hpp"

namespace pixmill {

using Stream = Value<cudaStream_t>;

void* allocate(std::size_t count, std::size_t size, cudaStream_t stream);
void* allocate_pitched(std::size_t row_bytes, Value<int> rows, int& step, cudaStream_t stream);
void free_anywhere(Value<void*> memory);
void allocate_async(Pointer<void*> memory, Value<std::size_t> bytes, Stream stream);
void free_async(Value<void*> memory, Stream stream);
void copy_rows(Pointer<const void> from, Value<std::size_t> from_step, Pointer<void> to,
               Value<std::size_t> to_step, Value<std::size_t> row_bytes, Value<int> rows,
               Stream stream);

template <class T>
void require_positive(Value<T> size) {
  if (size.value <= 0) {
    fail(NPP_SIZE_ERROR, "%s = %lld is not positive", size.name,
         static_cast<long long>(size.value));
  }
}

template <class T, int Channels>
T* allocate_image(Value<int> width, Value<int> height, Pointer<int> step) {
  require_positive(width);
  const std::size_t row_bytes = sizeof(T) * Channels * width.value;
  return static_cast<T*>(allocate_pitched(row_bytes, height, *step.data, default_stream()));
}

template <class T>
T* allocate_signal(Value<std::size_t> length) {
  require_positive(length);
  return static_cast<T*>(allocate(length.value, sizeof(T), default_stream()));
}

void upload(Pointer<const void> from, Pointer<void> to, Value<std::size_t> bytes, Stream stream);

inline void allocate_rows(Pointer<void*> memory, Pointer<int> step, Value<std::size_t> row_bytes,
                          Value<int> rows, Stream stream) {
  require_positive(row_bytes);
  *memory.data = allocate_pitched(row_bytes.value, rows, *step.data, stream.value);
}

}  // namespace pixmill

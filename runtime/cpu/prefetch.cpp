#include "cpu/prefetch.hpp"

#include "cpu/vectors.hpp"

namespace pixmill::cpu {

void prefetch_bytes(const void* first, Index count) {
  for (Index i = 0; i < count; i += vector_bytes)
    __builtin_prefetch(static_cast<const char*>(first) + i);
}

}  // namespace pixmill::cpu

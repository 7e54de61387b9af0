#include "core/operands.hpp"

#include <cstdlib>

#include "core/status.hpp"

namespace pixmill {

void require_pointer(const char* name, const void* pointer) {
  if (pointer == nullptr) fail(NPP_NULL_POINTER_ERROR, "%s is null", name);
}

void require_aligned(const char* name, const void* pointer, std::size_t alignment) {
  if ((address_of(pointer) & (alignment - 1)) != 0) {
    fail(NPP_ALIGNMENT_ERROR, "%s = %p is not a multiple of %zu", name, pointer, alignment);
  }
}

void require_step(const char* name, int step, Index row_bytes, std::size_t alignment, RowUse rows) {
  const bool is_free = rows.count == 1 || (rows.is_only_read && step == 0);
  if (std::abs(Index{step}) < row_bytes && !is_free) {
    fail(NPP_STEP_ERROR, "%s = %d is less than a row's %lld bytes", name, step,
         static_cast<long long>(row_bytes));
  }
  if ((step & (alignment - 1)) != 0) {
    fail(NPP_NOT_EVEN_STEP_ERROR, "%s = %d is not a multiple of %zu", name, step, alignment);
  }
}

void require_size(const char* name, NppiSize size) {
  if (size.width < 0 || size.height < 0) {
    fail(NPP_SIZE_ERROR, "%s = {%d, %d} has a negative side", name, size.width, size.height);
  }
}

void Length::check_size() const {
  if (static_cast<Index>(count) <= 0) {
    fail(NPP_SIZE_ERROR, "%s = %lld is not positive", name, static_cast<long long>(count));
  }
}

}  // namespace pixmill

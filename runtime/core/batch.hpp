// A list of images in the stream's memory, which only a kernel or a row loop may read.
#pragma once

#include "core/operands.hpp"
#include "core/rounding.hpp"
#include "core/status.hpp"

namespace pixmill {

template <class Count>
int batch_size(Value<Count> size) {
  if (size.value < 1 || Index{size.value} > highest<int>) {
    fail(NPP_BAD_ARGUMENT_ERROR, "%s = %lld is no size for a batch", size.name,
         static_cast<long long>(size.value));
  }
  return static_cast<int>(size.value);
}

template <class T, class Entry>
PIXMILL_SHARED View<const T> source_of(const Entry& entry) {
  return {static_cast<const T*>(entry.pSrc), entry.nSrcStep};
}

template <class T, class Entry>
PIXMILL_SHARED View<T> destination_of(const Entry& entry) {
  return {static_cast<T*>(entry.pDst), entry.nDstStep};
}

}  // namespace pixmill

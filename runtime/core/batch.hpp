// Lists of images in the stream's memory, which only a kernel or a row loop may read. They are one
// of the two kinds of batch; frames.hpp has the other.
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

// Each of NPP's kinds of entry names an image by a pointer and then a step.
class ImageList {
 public:
  ImageList() = default;
  explicit ImageList(const NppiImageDescriptor* descriptors) : ImageList(descriptors, 0) {}

  template <class Entry>
  static ImageList sources(const Entry* entries) {
    return {entries, offsetof(Entry, pSrc)};
  }
  template <class Entry>
  static ImageList destinations(const Entry* entries) {
    return {entries, offsetof(Entry, pDst)};
  }

  PIXMILL_SHARED explicit operator bool() const { return first_ != nullptr; }

  template <class T>
  PIXMILL_SHARED View<T> view(int index) const {
    return {static_cast<T*>(field<void*>(index, offsetof(NppiImageDescriptor, pData))),
            field<int>(index, offsetof(NppiImageDescriptor, nStep))};
  }

  // Only a list of descriptors has sizes.
  PIXMILL_SHARED NppiSize size(int index) const {
    return field<NppiSize>(index, offsetof(NppiImageDescriptor, oSize));
  }

  // What lies `offset` bytes past an image's pointer.
  template <class Field>
  PIXMILL_SHARED const Field& field(int index, std::size_t offset) const {
    return *reinterpret_cast<const Field*>(first_ + Index{index} * entry_bytes_ + offset);
  }

 private:
  template <class Entry>
  ImageList(const Entry* entries, std::size_t offset)
      : first_(reinterpret_cast<const char*>(entries) + offset), entry_bytes_(sizeof(Entry)) {}

  const char* first_ = nullptr;
  int entry_bytes_ = 0;
};

// These two remain for users' ops.
template <class T, class Entry>
PIXMILL_SHARED View<const T> source_of(const Entry& entry) {
  return {static_cast<const T*>(entry.pSrc), entry.nSrcStep};
}

template <class T, class Entry>
PIXMILL_SHARED View<T> destination_of(const Entry& entry) {
  return {static_cast<T*>(entry.pDst), entry.nDstStep};
}

}  // namespace pixmill

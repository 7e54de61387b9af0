// A call's operands with their types taken off, so that one body of code can move them from frame
// to frame for every function.
#pragma once

#include <new>
#include <span>

#include "core/operands.hpp"

namespace pixmill {
namespace frames {

enum class Use { read, written, scratch };

// What an operand tells of itself. It names the places of its pointers, which are then changed.
class Listing {
 public:
  struct Array {
    const char* name;
    void* pointer_at;
    int element_bytes, alignment;
    Use use;
    bool is_image;
    int step;
  };

  virtual void add(const Array& array) = 0;
  // Puts a copy of the caller's array of pointers at `pointers_at`, and gives it.
  virtual void** own_pointers(void* pointers_at, int count) = 0;
  virtual void set_extent(NppiSize roi, std::size_t signal_length) = 0;

 protected:
  ~Listing() = default;
};

template <class T>
Listing::Array array_of(const char* name, void* pointer_at, Use use) {
  using Element = std::conditional_t<std::is_void_v<T>, char, T>;
  return {name, pointer_at, sizeof(Element), alignof(Element), use, false, 0};
}

template <class T>
Listing::Array image_of(const char* name, void* pointer_at, int step) {
  auto array = array_of<T>(name, pointer_at, std::is_const_v<T> ? Use::read : Use::written);
  array.is_image = true;
  array.step = step;
  return array;
}

}  // namespace frames

inline void list_arrays(Operand& /*operand*/, frames::Listing& /*listing*/) {}
inline void list_arrays(Roi& roi, frames::Listing& listing) { listing.set_extent(roi.size, 0); }
inline void list_arrays(Length& length, frames::Listing& listing) {
  listing.set_extent({0, 1}, length.count);
}

template <class T>
void list_arrays(Pointer<T>& pointer, frames::Listing& listing) {
  listing.add(frames::array_of<T>(pointer.name, &pointer.data, frames::Use::read));
}

template <class T>
void list_arrays(ResultPointer<T>& pointer, frames::Listing& listing) {
  listing.add(frames::array_of<T>(pointer.name, &pointer.data, frames::Use::written));
}

template <class T>
void list_arrays(ScratchPointer<T>& pointer, frames::Listing& listing) {
  listing.add(frames::array_of<T>(pointer.name, &pointer.data, frames::Use::scratch));
}

template <class T>
void list_arrays(PerChannel<T*>& tables, frames::Listing& listing,
                 frames::Use use = frames::Use::read) {
  void** pointers = listing.own_pointers(&tables.values, tables.count);
  for (int c = 0; c < tables.count; ++c)
    listing.add(frames::array_of<T>(tables.name, &pointers[c], use));
}

template <class T>
void list_arrays(ResultPerChannel<T*>& tables, frames::Listing& listing) {
  list_arrays(tables, listing, frames::Use::written);
}

template <class T>
void list_arrays(Image<T>& image, frames::Listing& listing) {
  listing.add(frames::image_of<T>(image.name, &image.data, image.step));
}

template <class T>
void list_arrays(Planes<T>& planes, frames::Listing& listing) {
  void** pointers = listing.own_pointers(&planes.data, planes.layout.channels);
  for (int p = 0; p < planes.layout.channels; ++p) {
    listing.add(
        frames::image_of<T>(planes.name, &pointers[p], planes.steps[planes.shares_step ? 0 : p]));
  }
}

namespace frames {

struct OperandKind {
  std::size_t bytes;
  void (*check_pointers)(const void* operand);
  void (*copy_and_list)(const void* operand, void* room, Listing& listing);
};

template <class Given>
inline constexpr OperandKind kind_of{
    sizeof(Given),
    [](const void* operand) { static_cast<const Given*>(operand)->check_pointers(); },
    [](const void* operand, void* room, Listing& listing) {
      list_arrays(*new (room) Given(*static_cast<const Given*>(operand)), listing);
    }};

struct AnyOperand {
  const void* operand;
  const OperandKind* kind;
};

// Calls the function again, with other operands of the same types.
using Rerun = NppStatus (*)(const char* function, cudaStream_t stream, void* const* operands);

enum class Phase { none, requested, rehearsing, running };
extern constinit thread_local Phase phase;

// For the call that follows pixmillBatch(). ops/support/batch.cpp has both.
NppStatus run_batch(const char* function, cudaStream_t stream, std::span<const AnyOperand> operands,
                    Rerun rerun) noexcept;
// A rehearsal builds the first frame's job, which checks its arguments, and does not run it.
void end_rehearsal(bool takes_frames);

}  // namespace frames
}  // namespace pixmill

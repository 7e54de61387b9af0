// Checked pitched memory, as kernels and row loops see it.
#pragma once

#include <type_traits>

#include "core/portable.hpp"

namespace pixmill {

// The index of the channel that an op is given a value of.
struct Channel {
  int index;
};

// The channels of a pixel in memory, and how many of them an op computes: AC4 is {4, 3}.
struct Layout {
  int channels;
  int computed;

  PIXMILL_SHARED bool keeps_alpha() const { return computed < channels; }

  // Of the element at `x` in a row.
  PIXMILL_SHARED int channel_at(Index x) const {
    return static_cast<int>(channels == 3 ? x % 3 : x & (channels - 1));
  }

  PIXMILL_SHARED Channel after(Channel c) const {
    return {c.index + 1 == channels ? 0 : c.index + 1};
  }
};

template <class T, int N>
struct Pixel {
  T channel[N];

  PIXMILL_SHARED T& operator[](int c) { return channel[c]; }
  PIXMILL_SHARED T operator[](int c) const { return channel[c]; }
};

// A view's stride counts in these bytes, so every frame of a launch is aligned as the first is.
inline constexpr int frame_stride_unit = 16;

#ifdef __CUDA_ARCH__
// One instruction. The compiler would widen a factor once, and then multiply in 64 bits.
__device__ inline Index wide_product(int a, int b) {
  Index product;
  asm("mul.wide.s32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
  return product;
}
#endif

template <class T>
struct View {
  T* data;
  int step;              // in bytes
  int frame_stride = 0;  // On the GPU, a row is that of the frame on the grid's z (frames.hpp).

  PIXMILL_SHARED T* row(int y) const {
    using Byte = std::conditional_t<std::is_const_v<T>, const char, char>;
#ifdef __CUDA_ARCH__
    const auto frame = static_cast<int>(blockIdx.z * frame_stride_unit);
    return reinterpret_cast<T*>(reinterpret_cast<Byte*>(data) + wide_product(frame, frame_stride) +
                                wide_product(y, step));
#else
    return reinterpret_cast<T*>(reinterpret_cast<Byte*>(data) + Index{y} * step);
#endif
  }

  // The same memory from another origin; `x` counts elements.
  PIXMILL_SHARED View at(Index x, int y) const {
#ifdef __CUDA_ARCH__
    return {row(y) + x, step};
#else
    return {row(y) + x, step, frame_stride};
#endif
  }

  PIXMILL_SHARED bool rows_aligned_to(std::size_t bytes) const {
    return (address_of(data) | static_cast<std::uintptr_t>(step)) % bytes == 0;
  }

  template <class Other>
  PIXMILL_SHARED View<Other> as() const {
    return {reinterpret_cast<Other*>(data), step, frame_stride};
  }
};

// Hides how a view's origin was reached. The GPU's compiler would otherwise redo that 64-bit sum
// for every row, where one multiply-add from the origin will do.
template <class T>
PIXMILL_SHARED View<T> pinned(View<T> view) {
#ifdef __CUDA_ARCH__
  // Untyped, because nvcc 13.0 fails on the assumption for a pointer to a struct of bytes.
  void* origin = const_cast<std::remove_const_t<T>*>(view.data);
  asm("" : "+l"(origin));
  __builtin_assume(__isGlobal(origin));
  view.data = static_cast<T*>(origin);
#endif
  return view;
}

}  // namespace pixmill

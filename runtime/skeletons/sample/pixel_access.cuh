// The fast way for the sample and resize kernels to read pixels.
#pragma once

#include "gpu/pack.cuh"
#include "skeletons/sample/pixel_access.hpp"

namespace pixmill::cuda {

// A row's address, worked out once for all the columns that add their offsets to it.
template <class T>
__device__ T* row_once(View<T> view, int y) {
  return pinned(view.at(0, y)).data;
}

// The same for the block's frame of a batch, and all its rows.
template <class T>
__device__ View<T> frame_once(View<T> view) {
  return pinned(view.at(0, 0));
}

// In one instruction, where the compiler would shift and mask.
template <std::unsigned_integral T>
__device__ Npp32u element_of(const Npp32u* words, int i) {
  if constexpr (sizeof(T) == 1) return __byte_perm(words[i / 4], 0, 0x4440 + i % 4);
  return __byte_perm(words[i / 2], 0, i % 2 == 0 ? 0x4410 : 0x4432);
}

// For windows that lie inside the image, where taps are constant offsets from one address. These
// kernels are bound by their count of instructions, and clamping each tap doubles it.
template <class T, int Channels>
struct InnerAccess {
  using Whole = Pack<T, 4>;
  static constexpr int channels = Channels;
  static constexpr int margin = 0;

  struct Unsigned {
    Whole whole;

    __device__ Npp32u operator[](int c) const { return element_of<T>(whole.word, c); }
  };

  __device__ static bool suits(View<const T> source, View<T> destination) {
    return Channels != 4 ||
           (source.rows_aligned_to(alignof(Whole)) && destination.rows_aligned_to(alignof(Whole)));
  }

  __device__ static const T* row(View<const T> source, int first, int i, int /*last*/) {
    return row_once(source, first + i);
  }

  __device__ static const T* tap(const T* row, int first, int i, int /*last*/) {
    return row + static_cast<unsigned>(first * Channels) + i * Channels;
  }

  __device__ static auto load(const T* where) {
    if constexpr (Channels != 4) {
      return where;
    } else if constexpr (std::unsigned_integral<T>) {
      return Unsigned{Whole::load(where)};
    } else {
      return Whole::load(where);
    }
  }
};

// Fetches a row's taps as whole words. A load costs a cycle for every two source rows that its
// warp touches, so on a slant fewer loads are worth the instructions that take the words apart.
// The words reach up to `margin` pixels past the taps on each side.
template <class T, int Channels>
struct WordAccess : InnerAccess<T, Channels> {
  static constexpr int margin = divide_up<int>(3, sizeof(T) * Channels);
};

template <class T, int Channels, int Size>
__device__ auto blend_row(WordAccess<T, Channels> access, const T* row, int last,
                          const Taps<Size>& taps) {
  constexpr int bytes = Size * Channels * sizeof(T);
  constexpr int count = divide_up(bytes, 4);
  const T* first = access.tap(row, taps.first, 0, last);
  const auto offset = static_cast<unsigned>(address_of(first) % 4);
  const auto* aligned =
      reinterpret_cast<const Npp32u*>(reinterpret_cast<const char*>(first) - offset);
  Npp32u word[count + 1];
  for (int i = 0; i < count; ++i) word[i] = aligned[i];
  word[count] = offset + bytes > 4 * count ? aligned[count] : 0;
  for (int i = 0; i < count; ++i) word[i] = __funnelshift_r(word[i], word[i + 1], 8 * offset);
  return Blend<T, Channels, Size>::across(taps, [&](int i) {
    Pixel<std::conditional_t<std::unsigned_integral<T>, Npp32u, T>, Channels> pixel;
    for (int c = 0; c < Channels; ++c) {
      if constexpr (std::unsigned_integral<T>) {
        pixel[c] = element_of<T>(word, i * Channels + c);
      } else {
        pixel[c] = Pack<T, 2>{word[(i * Channels + c) / 2]}[(i * Channels + c) % 2];
      }
    }
    return Blend<T, Channels, Size>::enter(pixel);
  });
}

// On an H100, words took a linear warp of 8u C3 from 58 to 39 us.
template <class T, int Channels, int Size>
inline constexpr bool fetches_words =
    Channels != 4 && Size * Channels >= 4 &&
    (std::unsigned_integral<T> || (sizeof(T) == 2 && Channels == 3));

template <class T, int Channels, int Size>
using WindowAccess = std::conditional_t<fetches_words<T, Channels, Size>, WordAccess<T, Channels>,
                                        InnerAccess<T, Channels>>;

}  // namespace pixmill::cuda

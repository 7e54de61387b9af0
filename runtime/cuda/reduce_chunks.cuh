// Brings a reduction's chunk into registers: at any alignment, in slots, and under its mask.
#pragma once

#include "cuda/pack.cuh"
#include "jobs/reduce_sweep.hpp"

namespace pixmill::cuda {

// As __byte_perm with zero, but a digit of 8 or more fills its byte with the selected one's top
// bit.
__device__ inline Npp32u permute_bytes(Npp32u word, unsigned selector) {
  Npp32u result;
  asm("prmt.b32 %0, %1, 0, %2;" : "=r"(result) : "r"(word), "r"(selector));
  return result;
}

// pack[i], but an unsigned byte takes one instruction and not two.
template <class T, int N>
__device__ T element_of(const Pack<T, N>& pack, int i) {
  if constexpr (std::same_as<T, Npp8u>) {
    const Npp32u value = permute_bytes(pack.word[i / 4], 0x4440 + i % 4);
    __builtin_assume(value <= highest<T>);
    return static_cast<T>(value);
  } else {
    return pack[i];
  }
}

// `bytes` bytes that start `start` bytes into a row and have `remaining` from there to its end.
// Nothing outside the row is read, and what lies past its end is zero.
template <class T, int N>
__device__ Pack<T, N> fetch_within_row(const Npp8u* row, int start, int bytes, int remaining) {
  using Whole = Pack<T, N>;
  const Npp8u* where = row + start;
  constexpr int words = Whole::words;
  Npp32u word[words + 2]{};
  const int offset = static_cast<int>(address_of(where) % 8);
  const int span = (offset + bytes + 7) & ~7;
  if (offset <= start && span - offset <= remaining) {
#pragma unroll
    for (int i = 0; i < words + 2; i += 2) {
      uint2 pair{};
      if (4 * i < span) pair = reinterpret_cast<const uint2*>(where - offset)[i / 2];
      word[i] = pair.x, word[i + 1] = pair.y;
    }
    if (offset != 0) {
#pragma unroll
      for (int i = 0; i <= words; ++i) word[i] = offset >= 4 ? word[i + 1] : word[i];
#pragma unroll
      for (int i = 0; i < words; ++i) {
        if (alignof(T) < 4) word[i] = __funnelshift_r(word[i], word[i + 1], 8 * offset);
      }
    }
  } else {
    // The words pass through as through a queue, since registers have no run-time index.
    using Piece = std::conditional_t<alignof(T) >= 4, Npp32u, Npp8u>;
#pragma unroll 1
    for (int done = 0; done < Whole::bytes; done += 8) {
      Npp64u pair = 0;
#pragma unroll
      for (int i = 0; i < 8; i += sizeof(Piece)) {
        if (done + i < lesser(bytes, remaining))
          pair |= Npp64u{*reinterpret_cast<const Piece*>(where + done + i)} << 8 * i;
      }
#pragma unroll
      for (int i = 0; i + 2 < words; ++i) word[i] = word[i + 2];
      word[words - 2] = static_cast<Npp32u>(pair), word[words - 1] = pair >> 32;
    }
  }
  Whole whole;
  memcpy(whole.word, word, Whole::bytes);
  return whole;
}

// Moves pixels of three elements apart, so that each fills four. The fourth is left over.
template <class T, int N>
__device__ void spread_pixels(Pack<T, N>& pack) {
  constexpr int size = sizeof(T);
#pragma unroll
  for (int i = Pack<T, N>::words - 1; i > 0; --i) {
    const int byte = 3 * size * (i / size) + 4 * (i % size);
    pack.word[i] = byte % 4 == 0
                       ? pack.word[byte / 4]
                       : __funnelshift_r(pack.word[byte / 4], pack.word[byte / 4 + 1], 8 * byte);
  }
}

// A plain chunk that is `Bytes` wide, at the start of a pack.
template <int Bytes, class Whole>
__device__ void load_plain(Whole& whole, const View<const Npp8u>& image, reduction::Chunk at) {
  constexpr int piece_bytes = Bytes % 3 == 0 ? lesser(Bytes / 3, 8) : Bytes;
  using Piece = Pack<Npp8u, piece_bytes>;
  const Npp8u* where = image.row(at.row) + static_cast<unsigned>(at.column * Bytes);
#pragma unroll
  for (int i = 0; i < Bytes / piece_bytes; ++i) {
    const Piece piece = Piece::load(where + i * piece_bytes);
#pragma unroll
    for (int j = 0; j < Piece::words; ++j) whole.word[i * Piece::words + j] = piece.word[j];
  }
}

// A byte for each element of a chunk, which is zero unless that element counts.
template <int N>
using Flags = Pack<Npp8u, greater(N, 8)>;

template <int N>
__device__ Flags<N> first_flags(int count) {
  Flags<N> flags;
#pragma unroll
  for (int i = 0; i < flags.words; ++i) {
    flags.word[i] = __funnelshift_lc(~0U, 0, 8 * greater(count - 4 * i, 0));
  }
  return flags;
}

// From a flag for each pixel to one for each of its slots.
template <class Bytes>
__device__ void spread_flags(Bytes& flags) {
#pragma unroll
  for (int i = flags.words - 1; i >= 0; --i) {
    flags.word[i] = __byte_perm(flags.word[i / 4], 0, 0x1111 * (i % 4));
  }
}

template <class T, int N>
__device__ void zero_unflagged(Pack<T, N>& pack, const Flags<N>& flags) {
  constexpr int size = sizeof(T);
#pragma unroll
  for (int i = 0; i < pack.words; ++i) {
    const Npp32u four = flags.word[i / size];
    const Npp32u top_bits = ((four & 0x7F7F7F7F) + 0x7F7F7F7F) | four;
    const unsigned first = i % size * (4 / size);
    const unsigned selector = 0x8888 + 0x1111 * first +
                              (size == 1   ? 0x3210
                               : size == 2 ? 0x1100
                                           : 0);
    pack.word[i] &= permute_bytes(top_bits, selector);
  }
}

template <class Op>
struct FetchedChunk {
  using First = typename Op::First;
  using Second = typename Op::Second;
  static constexpr int elements = Op::chunk_elements;

  reduction::Chunk at;
  Pack<First, elements> first;
  Pack<Second, elements> second;
  // Where an op ignores zeros they are in the sources instead, and it has no flags.
  Flags<elements> flags;
  bool has_flags;

  __device__ FetchedChunk(const reduction::Sweep& sweep, reduction::Chunk at)
      : at(at), has_flags(Op::takes_mask && sweep.mask.data != nullptr) {
    const bool has_three = Op::reads_pixels && sweep.pixel == 3;
    if (!at.is_plain) {
      fetch_anyhow(sweep, has_three);
    } else if (!has_three) {
      fetch_plain<elements, elements>(sweep);
    } else if constexpr (Op::reads_pixels) {
      fetch_plain<elements / 4 * 3, elements / 4>(sweep);
    }
    if constexpr (Op::reads_pixels) {
      if (has_three) spread();
    }
    if constexpr (Op::ignores_zeros && Op::takes_mask) {
      if (has_flags) zero_unflagged(first, flags);
      if (has_flags && Op::sources == 2) zero_unflagged(second, flags);
    }
  }

 private:
  template <int Stored, int Masked>
  __device__ void fetch_plain(const reduction::Sweep& sweep) {
    load_plain<Stored * sizeof(First)>(first, sweep.sources[0], at);
    if constexpr (Op::sources == 2)
      load_plain<Stored * sizeof(Second)>(second, sweep.sources[1], at);
    if constexpr (Op::takes_mask) {
      if (has_flags) load_plain<Masked>(flags, sweep.mask, at);
    }
  }

  __device__ void fetch_anyhow(const reduction::Sweep& sweep, bool has_three) {
    const int stored = has_three ? elements / 4 * 3 : elements;
    const int remaining = sweep.remaining(at);
    const auto fetch = [&]<class T, int N>(Pack<T, N>& pack, const View<const Npp8u>& image,
                                           int count, int left) {
      constexpr int size = sizeof(T);
      pack = fetch_within_row<T, N>(image.row(at.row), at.column * count * size, count * size,
                                    left * size);
    };
    fetch(first, sweep.sources[0], stored, remaining);
    if constexpr (Op::sources == 2) fetch(second, sweep.sources[1], stored, remaining);

    const int flags_left = has_three ? static_cast<unsigned>(remaining) / 3 : remaining;
    if (Op::takes_mask && has_flags) {
      fetch(flags, sweep.mask, has_three ? elements / 4 : elements, flags_left);
    } else if (!Op::ignores_zeros && remaining < stored) {
      flags = first_flags<elements>(flags_left);
      has_flags = true;
    }
  }

  __device__ void spread() {
    spread_pixels(first);
    if constexpr (Op::sources == 2) spread_pixels(second);
    if (has_flags) spread_flags(flags);
  }
};

}  // namespace pixmill::cuda

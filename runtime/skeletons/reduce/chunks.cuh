// Brings a reduction's chunk into registers: at any alignment, in slots, and under its mask.
#pragma once

#include "gpu/pack.cuh"
#include "skeletons/reduce/sweep.hpp"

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

// Part of a row at any address, fetched as aligned pairs of words. Nothing outside the row is read,
// and what lies past its end is zero. Fetching and get() are apart so that several can be in
// flight.
template <class T, int N>
class RowPiece {
 public:
  // `count` elements from the one numbered `start`, which has `remaining` from there to the row's
  // end.
  __device__ RowPiece(const Npp8u* row, int start, int count, int remaining) {
    const Npp8u* where = row + start * size;
    offset_ = static_cast<int>(address_of(where) % 8);
    // In bytes from the first pair.
    const int needed = offset_ + count * size;
    const int row_begin = offset_ - start * size;
    const int row_end = offset_ + lesser(remaining, 2 * N) * size;
    const auto is_whole = [&](int byte) { return byte >= row_begin && byte + 8 <= row_end; };
#pragma unroll
    for (int i = 0; i < pairs; ++i) {
      pair_[i] = {};
      if (8 * i < needed && (i == 0 ? is_whole(0) : 8 * i + 8 <= row_end))
        pair_[i] = reinterpret_cast<const uint2*>(where - offset_)[i];
    }
    // The row's ends can cut the first pair and one other.
    const int last = row_end & ~7;
    int byte = is_whole(0) ? last : 0;
#pragma unroll 1
    for (; byte < lesser(needed, row_end); byte = byte < last ? last : needed) {
      const uint2 cut = fetch_between(where - offset_ + byte, row_begin - byte, row_end - byte);
#pragma unroll
      for (int i = 0; i < pairs; ++i) pair_[i] = 8 * i == byte ? cut : pair_[i];
    }
  }

  __device__ Pack<T, N> get() const {
    Npp32u word[2 * pairs];
    memcpy(word, pair_, sizeof word);
    constexpr int words = Pack<T, N>::words;
    if (alignof(T) < 8 && offset_ != 0) {
#pragma unroll
      for (int i = 0; i <= words; ++i) word[i] = offset_ >= 4 ? word[i + 1] : word[i];
#pragma unroll
      for (int i = 0; i < words; ++i) {
        if (alignof(T) < 4) word[i] = __funnelshift_r(word[i], word[i + 1], 8 * offset_);
      }
    }
    Pack<T, N> pack;
    memcpy(pack.word, word, sizeof pack.word);
    return pack;
  }

 private:
  static constexpr int size = sizeof(T);
  static constexpr int pairs = size * N / 8 + 1;

  // The pair's bytes from `begin` up to `end`.
  __device__ static uint2 fetch_between(const Npp8u* pair, int begin, int end) {
    using Unit = std::conditional_t<alignof(T) >= 4, Npp32u,
                                    std::conditional_t<alignof(T) == 2, Npp16u, Npp8u>>;
    Npp32u word[2]{};
#pragma unroll
    for (int i = 0; i < 8; i += sizeof(Unit)) {
      Npp32u unit = 0;
      if (i >= begin && i < end) unit = *reinterpret_cast<const Unit*>(pair + i);
      word[i / 4] |= unit << 8 * (i % 4);
    }
    return {word[0], word[1]};
  }

  uint2 pair_[pairs];
  int offset_;
};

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
    if (!sweep.is_plain(at)) {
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
    const int flag_count = has_three ? elements / 4 : elements;
    const int flags_left = has_three ? static_cast<unsigned>(remaining) / 3 : remaining;
    const int start = at.column * stored;
    const RowPiece<First, elements> a(sweep.sources[0].row(at.row), start, stored, remaining);
    if constexpr (Op::sources == 2) {
      second =
          RowPiece<Second, elements>(sweep.sources[1].row(at.row), start, stored, remaining).get();
    }
    if (Op::takes_mask && has_flags) {
      flags = RowPiece<Npp8u, Flags<elements>::bytes>(
                  sweep.mask.row(at.row), at.column * flag_count, flag_count, flags_left)
                  .get();
    } else if (!Op::ignores_zeros && remaining < stored) {
      flags = first_flags<elements>(flags_left);
      has_flags = true;
    }
    first = a.get();
  }

  __device__ void spread() {
    spread_pixels(first);
    if constexpr (Op::sources == 2) spread_pixels(second);
    if (has_flags) spread_flags(flags);
  }
};

}  // namespace pixmill::cuda

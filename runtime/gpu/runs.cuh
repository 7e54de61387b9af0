// A run is one thread's few bytes of one row. A warp's runs lie end to end.
#pragma once

#include "core/half.hpp"
#include "gpu/launch.cuh"
#include "gpu/pack.cuh"

namespace pixmill::cuda {

inline constexpr int longest_run = 32;
inline constexpr int run_threads = 128;

// Bytes are packed in the first words; the compiler drops the others.
struct Run {
  Npp32u word[longest_run / 4];

  // Indices must be constants once loops are unrolled.
  template <class T>
  __device__ T get(int i) const {
    if constexpr (std::is_same_v<T, Npp8u>) {
      // One permute, where a shift and a mask would be two steps.
      const unsigned byte = __byte_perm(word[i / 4], 0, 0x4440 + i % 4);
      __builtin_assume(byte <= 255);
      return static_cast<T>(byte);
    } else {
      return Pack<T, 4 / sizeof(T)>{word[i * sizeof(T) / 4]}[i % (4 / sizeof(T))];
    }
  }

  template <class T>
  __device__ float get_float(int i) const {
    if constexpr (std::is_integral_v<T>) {
      return Pack<T, 4 / sizeof(T)>{word[i * sizeof(T) / 4]}.template widened<float>(
          i % (4 / sizeof(T)));
    } else {
      return widen<float>(get<T>(i));
    }
  }

  __device__ unsigned get_ten_bits(int i) const {
    const int at = 10 * i / 32;
    return __funnelshift_r(word[at], word[at + 1], 10 * i % 32) & 1023;
  }

  // They must still be zero.
  __device__ void set_ten_bits(int i, unsigned value) {
    const int at = 10 * i / 32;
    const int shift = 10 * i % 32;
    word[at] |= value << shift;
    if (shift > 22) word[at + 1] |= value >> (32 - shift);
  }

  template <class T>
  __device__ void set(int i, T value) {
    Pack<T, 4 / sizeof(T)> pack{word[i * sizeof(T) / 4]};
    pack.set(i % (4 / sizeof(T)), value);
    word[i * sizeof(T) / 4] = pack.word[0];
  }
};

// The widest access that tiles a run, which is also the alignment that it needs.
template <int Bytes>
inline constexpr int piece_bytes = lesser(Bytes & -Bytes, widest_access);

// Whether load_aligned() and store_aligned() take a run of this length.
template <int Bytes>
inline constexpr bool has_whole_pieces = Bytes % 4 == 0 || Bytes <= 2;

template <int Bytes>
__device__ Run load_aligned(const void* where) {
  using Piece = Pack<Npp8u, piece_bytes<Bytes>>;
  Run run{};
  for (int i = 0; i < Bytes / Piece::bytes; ++i) {
    const Piece piece = static_cast<const Piece*>(where)[i];
    for (int k = 0; k < Piece::words; ++k) run.word[i * Piece::words + k] = piece.word[k];
  }
  return run;
}

template <int Bytes>
__device__ void store_aligned(void* where, const Run& run) {
  using Piece = Pack<Npp8u, piece_bytes<Bytes>>;
  for (int i = 0; i < Bytes / Piece::bytes; ++i) {
    Piece piece;
    for (int k = 0; k < Piece::words; ++k) piece.word[k] = run.word[i * Piece::words + k];
    static_cast<Piece*>(where)[i] = piece;
  }
}

// How far load_shifted() may read before and after a run.
inline constexpr int shifted_reach = 4;

template <int Bytes, class T>
__device__ Run load_shifted(const T* where) {
  const unsigned offset = alignof(T) < 4 ? address_of(where) % 4 : 0;
  const auto* words =
      reinterpret_cast<const Npp32u*>(reinterpret_cast<const char*>(where) - offset);
  Run run{};
  for (int i = 0; i < divide_up(Bytes, 4); ++i) {
    const bool spills = alignof(T) < 4 && (Bytes >= 4 || offset + Bytes > 4);
    run.word[i] =
        spills ? __funnelshift_r(words[i], words[i + 1], 8 * offset) : words[i] >> 8 * offset;
  }
  return run;
}

// For the ends of rows: reads the first `valid` bytes and no others.
template <int Bytes>
__device__ __noinline__ Run load_part(const void* where, int valid) {
  Run run{};
#pragma unroll
  for (int i = 0; i < Bytes; ++i) {
    if (i < valid) run.set(i, static_cast<const Npp8u*>(where)[i]);
  }
  return run;
}

__device__ inline Npp32u* warp_staging() {
  constexpr int words = warp_size * longest_run / 4 + 4;
  __shared__ __align__(16) Npp32u staging[run_threads / warp_size][words];
  return staging[Warp::index()];
}

// Writes the first `valid` bytes of a warp's runs at any address. They pass through shared memory
// so that neighbouring threads write neighbouring words. The whole warp must call it.
template <int Bytes>
__device__ __noinline__ void store_staged(void* where, Run run, int valid) {
  Npp32u* staged = warp_staging();
  const int lane = Warp::rank();
  __syncwarp();
  Npp8u* own = reinterpret_cast<Npp8u*>(staged) + lane * Bytes;
  if constexpr (has_whole_pieces<Bytes>) {
    store_aligned<Bytes>(own, run);
  } else {
    static_assert(Bytes % 2 == 0);
    for (int i = 0; i < Bytes / 2; ++i) reinterpret_cast<Npp16u*>(own)[i] = run.get<Npp16u>(i);
  }
  __syncwarp();
  auto* bytes = static_cast<Npp8u*>(where);
  const int head = lesser<int>(-address_of(where) % 4, valid);
  const int words = (valid - head) / 4;
#pragma unroll
  for (int k = 0; k < divide_up(Bytes, 4); ++k) {
    const int i = k * warp_size + lane;
    if (i < words) {
      reinterpret_cast<Npp32u*>(bytes + head)[i] =
          __funnelshift_r(staged[i], staged[i + 1], 8 * head);
    }
  }
  const int loose = lane < head ? lane : lane + 4 * words;
  if (loose < valid) bytes[loose] = reinterpret_cast<const Npp8u*>(staged)[loose];
}

}  // namespace pixmill::cuda

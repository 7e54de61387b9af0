// Moving up to 16 bytes at a time between memory and registers, at any alignment.
#pragma once

#include "core/half.hpp"
#include "core/view.hpp"

namespace pixmill::cuda {

inline constexpr int widest_access = 16;

__device__ inline void prefetch(const void* where) {
  asm volatile("prefetch.global.L2 [%0];" ::"l"(where));
}

// N neighbouring elements, held as whole words so that narrow ones share registers.
template <class T, int N>
struct alignas(lesser<std::size_t>(sizeof(T) * N, widest_access)) Pack {
  static constexpr int bytes = sizeof(T) * N;
  using Word =
      std::conditional_t<bytes % 4 == 0, Npp32u, std::conditional_t<bytes == 2, Npp16u, Npp8u>>;
  static constexpr int words = bytes / sizeof(Word);
  Word word[words];

  // Indices must be constants once loops are unrolled.
  __device__ T operator[](int i) const {
    T value;
    if constexpr (sizeof(T) < sizeof(Word)) {
      const Npp32u bits = word[i / per_word] >> (i % per_word * 8 * sizeof(T));
      memcpy(&value, &bits, sizeof(T));
    } else {
      memcpy(&value, &word[i * (words / N)], sizeof(T));
    }
    return value;
  }

  // widen<To>((*this)[i]), but a byte or short turns into a float without being extracted first.
  template <class To>
  __device__ To widened(int i) const {
    if constexpr (std::same_as<To, float> && std::integral<T> && sizeof(T) < sizeof(Word)) {
      // Just above 2^23 a float's last place is 1, so its low bits can hold a biased integer.
      constexpr Npp32u sign_bits = std::unsigned_integral<T> ? 0
                                   : sizeof(T) == 1          ? 0x80808080
                                                             : 0x80008000;
      const unsigned byte = i % per_word * sizeof(T);
      const unsigned selector = 0x7400 | (sizeof(T) == 1 ? 0x40 : (byte + 1) << 4) | byte;
      const float biased =
          __uint_as_float(__byte_perm(word[i / per_word] ^ sign_bits, 0x4B000000, selector));
      return biased - (0x1p23F - lowest<T>);
    } else {
      return widen<To>((*this)[i]);
    }
  }

  // The pack of `element(0)` to `element(N - 1)`, which are called in that order.
  template <class Element>
  __device__ static Pack of(Element element) {
    T values[N];
#pragma unroll
    for (int i = 0; i < N; ++i) values[i] = element(i);
    Pack pack;
    memcpy(pack.word, values, bytes);
    return pack;
  }

  // The pack of truncate<T>(level(i)). Bytes are converted and packed two in an instruction.
  template <class Level>
  __device__ static Pack truncated(Level level) {
    if constexpr (std::same_as<T, Npp8u> && std::same_as<decltype(level(0)), float> && N % 4 == 0) {
      Pack pack{};
#pragma unroll
      for (int i = N - 2; i >= 0; i -= 2) {
        asm("{.reg .s32 high, low; cvt.rzi.s32.f32 high, %1; cvt.rzi.s32.f32 low, %2;"
            " cvt.pack.sat.u8.s32.b32 %0, high, low, %0;}"
            : "+r"(pack.word[i / 4])
            : "f"(level(i + 1)), "f"(level(i)));
      }
      return pack;
    } else {
      return of([&](int i) { return truncate<T>(level(i)); });
    }
  }

  __device__ void set(int i, T value) {
    if constexpr (sizeof(T) < sizeof(Word)) {
      Npp32u bits = 0;
      memcpy(&bits, &value, sizeof(T));
      const int byte = i % per_word * sizeof(T);
      const unsigned replaced = (sizeof(T) == 1 ? 0xFU : 0xFFU) << (4 * byte);
      const unsigned selector = (0x3210U & ~replaced) | (0x54U << (4 * byte) & replaced);
      word[i / per_word] = __byte_perm(word[i / per_word], bits, selector);
    } else {
      memcpy(&word[i * (words / N)], &value, sizeof(T));
    }
  }

  // `where` must be aligned for the pack.
  __device__ static Pack load(const T* where) {
    return *static_cast<const Pack*>(__builtin_assume_aligned(where, alignof(Pack)));
  }
  __device__ void store(T* where) const { *reinterpret_cast<Pack*>(where) = *this; }

  // Takes the alpha channel from `old`. The pack starts at element `x` of a four-channel row.
  __device__ void keep_alpha(const Pack& old, Index x) {
    const int first_alpha = 3 - static_cast<int>(x & 3);
    if constexpr (sizeof(T) < 4 && bytes >= 8) {
      const Npp64u one_pixel = ((Npp64u{1} << 8 * sizeof(T)) - 1) << (8 * sizeof(T) * first_alpha);
      for (int i = 0; i < words; ++i) {
        const auto mask = static_cast<Npp32u>(one_pixel >> (i % sizeof(T) * 32));
        word[i] = (word[i] & ~mask) | (old.word[i] & mask);
      }
    } else if constexpr (sizeof(T) >= 4) {
      for (int i = 0; i < words; ++i) {
        const Npp32u mask = i / (words / N) % 4 == first_alpha ? ~0U : 0;
        word[i] = (word[i] & ~mask) | (old.word[i] & mask);
      }
    } else {
      for (int i = 0; i < N; ++i) set(i, i % 4 == first_alpha ? old[i] : (*this)[i]);
    }
  }

 private:
  static constexpr int per_word = greater<int>(1, sizeof(Word) / sizeof(T));
};

// A pack at any address, fetched as the one or two aligned packs that it straddles. Those reach
// less than a pack beyond it on each side, and the caller must own that memory.
// Fetching and get() are apart so that several fetches can be in flight.
template <class T, int N>
class Straddle {
 public:
  using Whole = Pack<T, N>;

  Straddle() = default;

  __device__ explicit Straddle(const T* where) : Straddle(where, where) {}

  // `alike` has the same alignment; fetches that share it share the work that follows from it.
  // Left undefined, high_ may share registers with an earlier fetch, and then waits for it.
  __device__ Straddle(const T* where, const T* alike)
      : high_{}, offset_(static_cast<unsigned>(address_of(alike) % Whole::bytes)) {
    const auto* aligned =
        reinterpret_cast<const Whole*>(reinterpret_cast<const char*>(where) - offset_);
    low_ = aligned[0];
    if (offset_ != 0) high_ = aligned[1];
  }

  // From the two aligned packs, however they were come by.
  __device__ Straddle(Whole low, Whole high, unsigned offset)
      : low_(low), high_(high), offset_(offset) {}

  __device__ Whole get() const { return offset_ == 0 ? low_ : shifted(); }

  // The same without a branch.
  __device__ Whole shifted() const {
    constexpr int words = Whole::words;
    Whole result;
    if constexpr (Whole::bytes < 4) {
      const Npp32u both = low_.word[0] | high_.word[0] << 8 * Whole::bytes;
      result.word[0] = static_cast<typename Whole::Word>(both >> 8 * offset_);
    } else {
      Npp32u word[2 * words];
      for (int i = 0; i < words; ++i) word[i] = low_.word[i], word[words + i] = high_.word[i];
      // A barrel shifter, since registers have no run-time index.
      for (int distance = words / 2; 4 * distance >= greater<int>(4, alignof(T)); distance /= 2) {
        const bool moves = (offset_ & 4 * distance) != 0;
        for (int i = 0; i < words + distance; ++i) word[i] = moves ? word[i + distance] : word[i];
      }
      for (int i = 0; i < words; ++i) {
        result.word[i] =
            alignof(T) < 4 ? __funnelshift_r(word[i], word[i + 1], 8 * offset_) : word[i];
      }
    }
    return result;
  }

 private:
  Whole low_;
  Whole high_;
  unsigned offset_;
};

}  // namespace pixmill::cuda

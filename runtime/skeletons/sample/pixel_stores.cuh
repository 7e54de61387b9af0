// How the sample and resize kernels write pixels. A store costs about as much as a load for each
// sector of 32 bytes that it touches, however little of it it fills, so these fill whole ones.
#pragma once

#include <bit>

#include "gpu/launch.cuh"
#include "skeletons/sample/pixel_access.cuh"

namespace pixmill::cuda {

struct Stores {
  bool keeps_alpha;
  bool in_packs;  // Only a whole warp may ask for it, and only where starts_packs().
};

// Whether every four pixels from `column` on are three aligned packs.
template <class T>
__device__ bool starts_packs(View<T> view, int column) {
  const std::uintptr_t first =
      address_of(view.data) + static_cast<unsigned>(column) * 3 * sizeof(T);
  return (first | static_cast<unsigned>(view.step)) % alignof(Pack<T, 4>) == 0;
}

template <class T>
using BitsOf = std::conditional_t<sizeof(T) <= 2, std::conditional_t<sizeof(T) == 1, Npp8u, Npp16u>,
                                  std::conditional_t<sizeof(T) == 4, Npp32u, Npp64u>>;

// Written out, because the compiler splits the store of a pack whose pointer it cannot trace.
template <class T>
__device__ void store_pack(const Pack<T, 4>& pack, void* where) {
  const auto& word = pack.word;
  if constexpr (sizeof(T) == 1) {
    *static_cast<Npp32u*>(where) = word[0];
  } else if constexpr (sizeof(T) == 2) {
    asm volatile("st.global.v2.u32 [%0], {%1, %2};" ::"l"(where), "r"(word[0]), "r"(word[1]));
  } else {
    for (int i = 0; i < pack.words; i += 4) {
      asm volatile(
          "st.global.v4.u32 [%0], {%1, %2, %3, %4};" ::"l"(static_cast<Npp32u*>(where) + i),
          "r"(word[i]), "r"(word[i + 1]), "r"(word[i + 2]), "r"(word[i + 3]));
    }
  }
}

// Four lanes have neighbouring pixels, and the first three each store a pack that ends with
// elements of the next lane's.
template <class T>
__device__ void store_in_packs(const Pixel<T, 3>& pixel, T* where) {
  const unsigned lane = threadIdx.x % 4;
  Pack<BitsOf<T>, 4> pack;
  if constexpr (sizeof(T) == 1) {
    const Npp32u own = __byte_perm(pixel[0] + pixel[1] * 256U, pixel[2], 0x410);
    pack = {__byte_perm(own, __shfl_down_sync(whole_warp, own, 1), 0x654210 >> 4 * lane)};
  } else {
    decltype(+BitsOf<T>{}) both[6];
    for (int c = 0; c < 3; ++c) {
      both[c] = std::bit_cast<BitsOf<T>>(pixel[c]);
      both[c + 3] = __shfl_down_sync(whole_warp, both[c], 1);
    }
    pack = decltype(pack)::of([&](int i) {
      return lane == 0 ? both[i] : lane == 1 ? both[i + 1] : both[i + 2];
    });
  }
  if (lane < 3) store_pack(pack, where + lane);
}

template <class T>
__device__ void store_aligned(const Pixel<T, 4>& pixel, T* where, bool keeps_alpha) {
  if (keeps_alpha) {
    Pack<T, 2>::of([&](int c) { return pixel[c]; }).store(where);
    where[2] = pixel[2];
  } else if constexpr (sizeof(T) == 1) {
    store_pack<T>({__byte_perm(pixel[0] + pixel[1] * 256U, pixel[2] + pixel[3] * 256U, 0x5410)},
                  where);
  } else {
    store_pack(Pack<T, 4>::of([&](int c) { return pixel[c]; }), where);
  }
}

template <class Access, class T>
inline constexpr bool is_inner = !std::same_as<Access, AnyAccess<T, Access::channels>>;

template <class Access, class T, int Channels>
__device__ void store_pixel(const Pixel<T, Channels>& pixel, T* where, Stores stores) {
  if constexpr (is_inner<Access, T> && Channels == 4) {
    store_aligned(pixel, where, stores.keeps_alpha);
  } else {
    if constexpr (is_inner<Access, T> && Channels == 3) {
      if (stores.in_packs) return store_in_packs(pixel, where);
    }
    AnyAccess<T, Channels>::store(pixel, where, stores.keeps_alpha);
  }
}

// A pixel of the destination. Make it before loading the taps: an alpha that must be kept is
// loaded with them, and written back.
template <class Access, class T>
class Target {
 public:
  Target() = default;

  __device__ Target(T* where, Stores stores) : where_(where), stores_(stores) {
    if constexpr (is_whole) alpha_ = stores.keeps_alpha ? where[3] : T{};
  }

  __device__ void store(Pixel<T, Access::channels> pixel) const {
    if constexpr (is_whole) pixel[3] = stores_.keeps_alpha ? alpha_ : pixel[3];
    store_pixel<Access>(pixel, where_, {stores_.keeps_alpha && !is_whole, stores_.in_packs});
  }

 private:
  static constexpr bool is_whole = is_inner<Access, T> && Access::channels == 4;

  T* where_;
  Stores stores_;
  T alpha_;
};

}  // namespace pixmill::cuda

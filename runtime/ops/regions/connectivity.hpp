// What the region functions share: which pixels touch, and how many there may be.
#pragma once

#include <bit>

#include "core/operands.hpp"
#include "core/rounding.hpp"
#include "core/status.hpp"
#include "skeletons/passes/forest.hpp"
#include "skeletons/passes/job.hpp"

namespace pixmill::regions {

using passes::Atomic;
using passes::Forest;
using passes::ScratchArrays;

// Whether pixels that share only a corner touch.
inline bool joins_corners(Value<NppiNorm> norm) {
  if (norm.value != nppiNormInf && norm.value != nppiNormL1) {
    fail(NPP_BAD_ARGUMENT_ERROR, "%s = %d is neither nppiNormInf nor nppiNormL1", norm.name,
         static_cast<int>(norm.value));
  }
  return norm.value == nppiNormInf;
}

// The standard library's count bits in software on the GPU. The last two need a bit to be set.
#ifdef __CUDA_ARCH__
__device__ inline int count_bits(Npp32u bits) { return __popc(bits); }
__device__ inline int lowest_bit(Npp32u bits) { return __ffs(bits) - 1; }
__device__ inline int highest_bit(Npp32u bits) { return 31 - __clz(bits); }
#else
inline int count_bits(Npp32u bits) { return __builtin_popcount(bits); }
inline int lowest_bit(Npp32u bits) { return __builtin_ctz(bits); }
inline int highest_bit(Npp32u bits) { return 31 - __builtin_clz(bits); }
#endif

// A word that sorts as the value does. The two zeros are one, and NaN is above all.
template <class T>
PIXMILL_SHARED Npp32u in_order(T value) {
  if constexpr (std::floating_point<T>) {
    const auto bits = std::bit_cast<Npp32u>(value + 0.0F);
    return std::isnan(value) ? ~0U - 1 : bits >> 31 != 0 ? ~bits : bits | 1U << 31;
  } else {
    return value;
  }
}

PIXMILL_SHARED Index area_of(NppiSize size) { return Index{size.width} * size.height; }

// The ROI's size, if every pixel's index is less than `most`.
inline NppiSize countable(const Roi& roi, Index most = Forest::none) {
  if (area_of(roi.size) >= most) {
    fail(NPP_SIZE_ERROR, "%s = {%d, %d} has too many pixels; it may have %lld", roi.name,
         roi.size.width, roi.size.height, static_cast<long long>(most - 1));
  }
  return roi.size;
}

inline Npp32u positive(Value<int> given, NppStatus otherwise = NPP_BAD_ARGUMENT_ERROR) {
  if (given.value < 1) fail(otherwise, "%s = %d is not positive", given.name, given.value);
  return given.value;
}

// The answer to a size query.
template <class Size>
void answer_bytes(Index bytes, const char* cause, Pointer<Size> answer) {
  if (std::cmp_greater(bytes, highest<Size>)) {
    fail(NPP_SIZE_ERROR, "%s needs %lld bytes, which is more than %s can hold", cause,
         static_cast<long long>(bytes), answer.name);
  }
  *answer.data = static_cast<Size>(bytes);
}

// An image that the caller may leave out. Its view is then null.
template <class T>
View<T> view_if_given(const Image<T>& image, NppiSize size) {
  return image.data != nullptr ? image.view(size.width) : View<T>{};
}

// An image in scratch, with no gap between its rows.
template <class T>
View<T> packed_view(T* pixels, NppiSize size) {
  return {pixels, static_cast<int>(size.width * sizeof(T))};
}

// Calls `visit(x, y)` for the pixels that touch one, in row order.
template <class Visit>
PIXMILL_SHARED void for_neighbours(int x, int y, NppiSize size, bool with_corners,
                                   const Visit& visit) {
  PIXMILL_UNROLLED
  for (int place = 0; place < 9; ++place) {
    const int column = x + place % 3 - 1;
    const int row = y + place / 3 - 1;
    if (place == 4 || (place % 2 == 0 && !with_corners)) continue;
    if (column >= 0 && row >= 0 && column < size.width && row < size.height) visit(column, row);
  }
}

// The components of the bytes that are not 0.
struct MaskGraph {
  static constexpr bool is_mask = true;

  View<const Npp8u> mask;
  Forest forest;
  bool joins_corners;

  PIXMILL_SHARED Npp32u key(int x, int y) const { return mask.row(y)[x] != 0 ? 1 : 0; }
};

// How many pixels, and the box around them.
struct Extent {
  Npp32u area = 0;
  int left = highest<int>, top = highest<int>, right = 0, bottom = 0;

  PIXMILL_SHARED static Extent of(int x, int y) { return {1, x, y, x, y}; }

  template <class Access>
  PIXMILL_SHARED void merge(const Extent& other) {
    Access::add(area, other.area);
    Access::lower(left, other.left);
    Access::lower(top, other.top);
    Access::raise(right, other.right);
    Access::raise(bottom, other.bottom);
  }

  // NPP keeps the last column and row where a rectangle has its size.
  PIXMILL_SHARED NppiRect corners() const { return {left, top, right, bottom}; }

  PIXMILL_SHARED void add_to(Npp32u& count, NppiRect& box) const {
    Atomic::add(count, area);
    Atomic::lower(box.x, left);
    Atomic::lower(box.y, top);
    Atomic::raise(box.width, right);
    Atomic::raise(box.height, bottom);
  }
};

}  // namespace pixmill::regions

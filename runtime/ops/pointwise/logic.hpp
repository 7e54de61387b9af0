#pragma once

#include "ops/pointwise/with_constant.hpp"

namespace pixmill {

template <class T>
struct And {
  PIXMILL_SHARED T operator()(T a, T b) const { return a & b; }
};

template <class T>
struct Or {
  PIXMILL_SHARED T operator()(T a, T b) const { return a | b; }
};

template <class T>
struct Xor {
  PIXMILL_SHARED T operator()(T a, T b) const { return a ^ b; }
};

template <class T>
struct Not {
  PIXMILL_SHARED T operator()(T value) const { return static_cast<T>(~value); }
};

template <class T>
struct ShiftLeft {
  PIXMILL_SHARED T operator()(T value, Npp8u count) const {
    return sizeof(T) == 4 && count > 31 ? 0 : static_cast<T>(static_cast<Npp32u>(value) << count);
  }
};

template <class T>
struct ShiftRight {
  PIXMILL_SHARED T operator()(T value, Npp8u count) const {
    return std::same_as<T, Npp32u> && count > 31 ? 0 : static_cast<T>(value >> count);
  }
};

// Counts are cut down to bytes, which the GPU picks by channel in one instruction. Only a shift
// that can empty 32 bits sees 32.
template <class T, template <class> class Shift>
class ShiftByConstant {
 public:
  template <class Count>
  explicit ShiftByConstant(PerChannel<Count> counts) {
    constexpr bool can_empty = std::same_as<Shift<T>, ShiftLeft<T>> || std::unsigned_integral<T>;
    constexpr Npp32u most = sizeof(T) == 4 && can_empty ? 32 : 31;
    for (int c = 0; c < lesser(counts.count, 4); ++c)
      counts_.set(c, lesser<Npp32u>(counts[c], most));
  }

  PIXMILL_SHARED T operator()(Channel c, T value) const { return Shift<T>{}(value, counts_[c]); }

 private:
  ChannelValues<Npp8u> counts_;
};

template <class T>
using AndC = WithConstant<And<T>>;
template <class T>
using OrC = WithConstant<Or<T>>;
template <class T>
using XorC = WithConstant<Xor<T>>;
template <class T>
using LShiftC = ShiftByConstant<T, ShiftLeft>;
template <class T>
using RShiftC = ShiftByConstant<T, ShiftRight>;

}  // namespace pixmill

// A vector of bytes that one instruction reorders. No plain loop becomes that instruction.
#pragma once

#include "core/portable.hpp"

namespace pixmill::cpu {

// Wider vectors shuffle only within pieces of this size.
inline constexpr int byte_lanes = 16;
using ByteLanes [[gnu::vector_size(byte_lanes)]] = Npp8u;

inline ByteLanes load_lanes(const void* from) {
  ByteLanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

inline void store_lanes(void* to, ByteLanes lanes, std::size_t count = byte_lanes) {
  std::memcpy(to, &lanes, count);
}

inline ByteLanes picked(ByteLanes lanes, ByteLanes sources) {
#ifdef __clang__
  return __builtin_shufflevector(lanes, sources);
#else
  return __builtin_shuffle(lanes, sources);
#endif
}

}  // namespace pixmill::cpu

// Spreads rows over threads, in code compiled for the widest vectors that the CPU has.
#pragma once

#include <functional>

#include "core/portable.hpp"

namespace pixmill::cpu {

using RangeFunction = void (*)(const void* body, int begin, int end);

// Returns when all of [0, count) is done. `cost` is roughly an item's number of operations.
void run_ranges(int count, Index cost, RangeFunction function, const void* body);

int usable_cores();

// Calls `body(begin, end)` on parts of [0, count), whose own loops then stay on their threads.
void share_whole_tasks(int count, Index cost, const std::function<void(int, int)>& body);

template <class Body>
void baseline_range(const void* body, int begin, int end) {
  (*static_cast<const Body*>(body))(begin, end);
}

#ifdef __x86_64__
// Flattening pulls the op in, so that it too is compiled for AVX2 and fma is one instruction.
template <class Body>
[[gnu::target("avx2,fma"), gnu::flatten]] void avx2_range(const void* body, int begin, int end) {
  (*static_cast<const Body*>(body))(begin, end);
}
#endif

template <class Body>
RangeFunction widest_range() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return avx2_range<Body>;
#endif
  return baseline_range<Body>;
}

// Calls `body(begin, end)` on parts of [0, count).
template <class Body>
void for_ranges(int count, Index cost, const Body& body) {
  run_ranges(count, cost, widest_range<Body>(), &body);
}

// Calls `body(0, count)` on this thread, for a loop that many ops share out of line.
template <class Body>
void vectorised(int count, const Body& body) {
  widest_range<Body>()(&body, 0, count);
}

// Calls `body(y)` for each y in [0, count).
template <class Body>
void for_rows(int count, Index cost, const Body& body) {
  for_ranges(count, cost, [&body](int begin, int end) {
    for (int y = begin; y < end; ++y) body(y);
  });
}

}  // namespace pixmill::cpu

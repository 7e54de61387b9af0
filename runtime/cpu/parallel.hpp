// Spreads rows over threads.
#pragma once

#include <functional>

#include "core/portable.hpp"
#include "cpu/thread_count.hpp"
#include "cpu/vectors.hpp"

namespace pixmill::cpu {

// One range for each thread suits a body that must first fill a window. With several, a thread that
// wakes late or runs slowly leaves its share to the others.
enum class Ranges { one_each = 1, several_each = 8 };

// Returns when all of [0, count) is done. `cost` is roughly an item's number of operations.
// A range takes its memory before it writes: if there is none, it is run again after the others.
void run_ranges(int count, Index cost, RangeFunction function, const void* body, Ranges ranges);

// Calls `body(begin, end)` on parts of [0, count), whose own loops then stay on their threads.
void share_whole_tasks(int count, Index cost, const std::function<void(int, int)>& body);

// Calls `body(begin, end)` on parts of [0, count), in code compiled for AVX2 where there is that.
template <class Body>
void for_ranges(int count, Index cost, const Body& body, Ranges ranges = Ranges::one_each) {
  run_ranges(count, cost, widest_range<Body>(), &body, ranges);
}

// The same in one copy, for a body whose loops that matter are `vectorised`, or gain nothing by it.
template <class Body>
void for_plain_ranges(int count, Index cost, const Body& body, Ranges ranges = Ranges::one_each) {
  run_ranges(count, cost, baseline_range<Body>, &body, ranges);
}

// Calls `body(y)` for each y in [0, count).
template <class Body>
void for_rows(int count, Index cost, const Body& body) {
  const auto rows = [&body](int begin, int end) {
    for (int y = begin; y < end; ++y) body(y);
  };
  for_ranges(count, cost, rows, Ranges::several_each);
}

}  // namespace pixmill::cpu

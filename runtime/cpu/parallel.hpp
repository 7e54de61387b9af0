// Spreads rows over threads.
#pragma once

#include <functional>

#include "core/portable.hpp"
#include "cpu/thread_count.hpp"
#include "cpu/vectors.hpp"

namespace pixmill::cpu {

// Returns when all of [0, count) is done. `cost` is roughly an item's number of operations.
// A range takes its memory before it writes: if there is none, it is run again after the others.
void run_ranges(int count, Index cost, RangeFunction function, const void* body);

// Calls `body(begin, end)` on parts of [0, count), whose own loops then stay on their threads.
void share_whole_tasks(int count, Index cost, const std::function<void(int, int)>& body);

// Calls `body(begin, end)` on parts of [0, count), in code compiled for AVX2 where there is that.
template <class Body>
void for_ranges(int count, Index cost, const Body& body) {
  run_ranges(count, cost, widest_range<Body>(), &body);
}

// The same in one copy, for a body whose loops that matter are `vectorised`, or gain nothing by it.
template <class Body>
void for_plain_ranges(int count, Index cost, const Body& body) {
  run_ranges(count, cost, baseline_range<Body>, &body);
}

// Calls `body(y)` for each y in [0, count).
template <class Body>
void for_rows(int count, Index cost, const Body& body) {
  for_ranges(count, cost, [&body](int begin, int end) {
    for (int y = begin; y < end; ++y) body(y);
  });
}

}  // namespace pixmill::cpu

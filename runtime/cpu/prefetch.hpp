// Asks for memory before a loop needs it, where the CPU would not foresee the loop's order.
#pragma once

#include <utility>

#include "core/portable.hpp"
#include "cpu/vectors.hpp"

namespace pixmill::cpu {

// How far down a band its rows are prefetched.
inline constexpr int rows_ahead = 2;

// For a loop that is bound by memory, and whose rows most often lie end to end.
inline void prefetch_beyond(const void* place) {
  __builtin_prefetch(static_cast<const char*>(place) + 2048);
}

void prefetch_bytes(const void* first, Index count);

template <class T>
void prefetch_run(const T* run, Index count) {
  prefetch_bytes(run, count * Index{sizeof(T)});
}

// A core has room for about a dozen requests, and stalls on any more. So a run that is wanted soon
// joins its thread's queue, and is asked for a few lines at a time during overlapped().
void queue_prefetch(const void* first, Index count);

template <class T>
void prefetch_soon(const T* run, Index count) {
  queue_prefetch(run, count * Index{sizeof(T)});
}

void run_overlapped(int count, int piece, RangeFunction function, const void* body);

// As vectorised(), but `body(begin, end)` may get [0, count) in pieces. A piece should take about
// as long as memory takes for ten lines.
template <class Body>
void overlapped(int count, int piece, const Body& body) {
  run_overlapped(count, piece, widest_range<Body, Vectors::avx512>(), &body);
}

// Prefetches a run in `steps`, so that it arrives during a loop's other work.
class Ahead {
 public:
  template <class T>
  Ahead(const T* run, Index count, Index steps)
      : at_(reinterpret_cast<const char*>(run)),
        stride_(divide_up<Index>(count * sizeof(T), steps)) {}

  void step() { __builtin_prefetch(std::exchange(at_, at_ + stride_), 0, 2); }

 private:
  const char* at_;
  Index stride_;
};

}  // namespace pixmill::cpu

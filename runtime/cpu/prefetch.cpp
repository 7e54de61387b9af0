#include "cpu/prefetch.hpp"

#include <array>

namespace pixmill::cpu {
namespace {

// Before each piece. The best of 4 to 24 lines, on an Ice Lake Xeon.
constexpr Index burst_bytes = Index{10} * vector_bytes;

// The oldest run is first. It is short, because a run that waits longer comes too late.
class Queue {
 public:
  void add(const void* first, Index count) {
    if (size_ == runs_.size()) ask_for(runs_[0].bytes);
    runs_[size_++] = {static_cast<const char*>(first), count};
  }

  void ask_for(Index bytes) {
    do {
      Waiting& run = runs_[0];
      const Index taken = lesser(bytes, run.bytes);
      prefetch_bytes(run.first, taken);
      run = {run.first + taken, run.bytes - taken};
      bytes -= taken;
      if (run.bytes == 0) runs_ = {runs_[1], runs_[2]}, --size_;
    } while (bytes > 0 && size_ > 0);
  }

  bool is_empty() const { return size_ == 0; }

 private:
  struct Waiting {
    const char* first;
    Index bytes;
  };

  std::array<Waiting, 3> runs_{};
  std::size_t size_ = 0;
};

constinit thread_local Queue queue;

}  // namespace

void prefetch_bytes(const void* first, Index count) {
  asm volatile("");  // GCC sees no effect in a function that only prefetches, and drops its calls.
  for (Index i = 0; i < count; i += vector_bytes)
    __builtin_prefetch(static_cast<const char*>(first) + i);
}

void queue_prefetch(const void* first, Index count) { queue.add(first, count); }

void run_overlapped(int count, int piece, RangeFunction function, const void* body) {
  Queue own = queue;
  int begin = 0;
  for (; count - begin > piece && !own.is_empty(); begin += piece) {
    own.ask_for(burst_bytes);
    function(body, begin, begin + piece);
  }
  if (!own.is_empty()) own.ask_for(burst_bytes);
  queue = own;
  function(body, begin, count);
}

}  // namespace pixmill::cpu

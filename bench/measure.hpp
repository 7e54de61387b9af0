// Times one case. docs/performance.md gives the method.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>

#include "harness/staged.hpp"

namespace bench {

struct Timing {
  double microseconds;
  double host_microseconds;  // to queue a call
};

// Each call has buffers of its own, and together they outgrow the cache.
int calls_in_batch(std::size_t bytes);

// The medians of three batches, after one call to warm up. A call makes about `launches` launches.
Timing time_batches(const harness::Memory& memory, int calls, const std::function<void(int)>& call,
                    int launches = 1);

// A row that runs once and sets its own time. An exception fails it.
void add_timed_row(const std::string& name, const std::string& label,
                   const std::function<void(benchmark::State&)>& measure);

// Each input read once and each output written once; an AC4 destination is also read.
std::size_t bytes_moved(const harness::Case& call);

// Enough copies of a call for a batch.
class StagedCalls {
 public:
  StagedCalls(const harness::Case& call, harness::Backend backend, harness::Placement placement);

  // Staging takes longer than timing, so the copies stay if calls leave them as good as new.
  void hand_to(harness::Backend peer);
  // Throws if the call is refused.
  Timing time();

 private:
  void stage();

  const harness::Case& call_;
  harness::Backend backend_;
  harness::Placement placement_;
  std::vector<harness::Staged> copies_;
};

// Of a plain copy that moves as many bytes.
double time_copy(std::size_t bytes, const harness::Memory& memory);

}  // namespace bench

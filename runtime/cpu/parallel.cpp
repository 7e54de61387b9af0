#include "cpu/parallel.hpp"

#include <sched.h>

#include <future>
#include <vector>

namespace pixmill::cpu {
namespace {

// Starting a thread costs about as much as a tenth of this many operations.
constexpr double cost_per_thread = 1 << 20;

thread_local bool has_whole_task = false;

}  // namespace

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void share_whole_tasks(int count, Index cost, const std::function<void(int, int)>& body) {
  const auto alone = [&body](int begin, int end) {
    struct Mark {
      Mark() { has_whole_task = true; }
      ~Mark() { has_whole_task = false; }
    } const mark;
    body(begin, end);
  };
  run_ranges(count, cost, baseline_range<decltype(alone)>, &alone);
}

void run_ranges(int count, Index cost, RangeFunction function, const void* body) {
  const double worthwhile =
      lesser<double>(count, count * (static_cast<double>(cost) / cost_per_thread));
  const int threads =
      worthwhile < 2 || has_whole_task ? 1 : lesser(static_cast<int>(worthwhile), usable_cores());
  const auto start = [&](int thread) { return static_cast<int>(Index{count} * thread / threads); };
  std::vector<std::future<void>> others;
  for (int thread = 1; thread < threads; ++thread) {
    others.push_back(std::async(function, body, start(thread), start(thread + 1)));
  }
  function(body, 0, start(1));
  for (std::future<void>& other : others) other.get();
}

}  // namespace pixmill::cpu

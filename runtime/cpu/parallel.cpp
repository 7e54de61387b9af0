#include "cpu/parallel.hpp"

#include <atomic>
#include <exception>
#include <new>
#include <vector>

#include "cpu/pool.hpp"

namespace pixmill::cpu {
namespace {

// Waking a thread costs about as much as a tenth of this many operations.
constexpr double cost_per_thread = 1 << 19;

}  // namespace

void share_whole_tasks(int count, Index cost, const std::function<void(int, int)>& body) {
  const auto alone = [&body](int begin, int end) {
    struct OneThread {
      int before = set_local_thread_count(1);
      ~OneThread() { set_local_thread_count(before); }
    } const one_thread;
    body(begin, end);
  };
  for_plain_ranges(count, cost, alone);
}

void run_ranges(int count, Index cost, RangeFunction function, const void* body, Ranges ranges) {
  const double worthwhile =
      lesser<double>(count, count * (static_cast<double>(cost) / cost_per_thread));
  const int threads = worthwhile < 2 ? 1 : thread_count();
  if (threads == 1) return function(body, 0, count);

  const int parts = lesser(static_cast<int>(worthwhile), threads * static_cast<int>(ranges));
  const auto run_part = [&](int part) {
    const auto start = [&](int index) { return static_cast<int>(Index{count} * index / parts); };
    function(body, start(part), start(part + 1));
  };
  std::vector<std::exception_ptr> failures(parts);
  // The pool could share the parts out, but it may hold more threads than this call is allowed.
  std::atomic<int> taken = 0;
  run_in_pool(lesser(parts, threads), threads - 1, [&](int /*worker*/) {
    for (int part = taken++; part < parts; part = taken++) {
      try {
        run_part(part);
      } catch (...) {
        failures[part] = std::current_exception();
      }
    }
  });
  for (int part = 0; part < parts; ++part) {
    try {
      if (failures[part]) std::rethrow_exception(failures[part]);
    } catch (const std::bad_alloc&) {
      // The other parts may have written their rows. Alone, this one has the memory that they had.
      run_part(part);
    }
  }
}

}  // namespace pixmill::cpu

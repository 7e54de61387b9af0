#include "cpu/thread_count.hpp"

#include <sched.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <utility>

#include "cpu/quota.hpp"

namespace pixmill::cpu {
namespace {

constinit std::atomic<int> process_count = 0;
constinit thread_local int local_count = 0;

// Without a static's guard, which a fork could leave locked.
template <int (*Read)()>
int read_once() {
  static constinit std::atomic<int> known = -1;
  if (known < 0) known = Read();
  return known;
}

int count_in_environment() {
  const char* const text = std::getenv("PIXMILL_THREADS");
  if (text == nullptr || *text == '\0') return 0;
  std::istringstream words(text);
  int count = 0;
  if (words >> count && (words >> std::ws).eof() && count >= 0 && count <= most_threads)
    return count;
  std::fprintf(stderr, "pixmill: ignoring PIXMILL_THREADS=%s, which is not from 0 to %d\n", text,
               most_threads);
  return 0;
}

int own_quota() { return quota_in_cores(); }

}  // namespace

int thread_count() {
  if (local_count > 0) return local_count;
  if (const int count = process_count; count > 0) return count;
  if (const int count = read_once<count_in_environment>(); count > 0) return count;
  cpu_set_t cores;
  const int allowed = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
  return std::min(allowed, read_once<own_quota>());
}

void set_thread_count(int count) { process_count = count; }

int set_local_thread_count(int count) { return std::exchange(local_count, count); }

}  // namespace pixmill::cpu

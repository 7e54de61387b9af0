// How many threads a call on the CPU may use.
#pragma once

namespace pixmill::cpu {

inline constexpr int most_threads = 1024;

// The first that is set of: this thread's count, the process's, PIXMILL_THREADS, and the cores that
// both the affinity mask and a container's quota allow.
int thread_count();

// 0 unsets either. The second returns the count that it replaces.
void set_thread_count(int count);
int set_local_thread_count(int count);

}  // namespace pixmill::cpu

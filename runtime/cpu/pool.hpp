// Threads that help their callers, and stay a while for the next call.
#pragma once

#include <functional>

namespace pixmill::cpu {

// Calls `part(i)`, which must not throw, for each i in [0, parts), and returns when all are done.
// The caller takes the parts that no thread of the pool is free for. The pool holds at most
// `helpers` threads, however many callers it has.
void run_in_pool(int parts, int helpers, const std::function<void(int)>& part);

}  // namespace pixmill::cpu

#include "cpu/pool.hpp"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <chrono>
#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <thread>

namespace pixmill::cpu {
namespace {

using Lock = std::unique_lock<std::mutex>;

// A thread that has had no work for this long ends.
constexpr std::chrono::seconds patience{2};
constexpr std::chrono::microseconds waking_time{100};

struct Task {
  const std::function<void(int)>& part;
  int parts;
  int started = 0;
  std::atomic<int> finished = 0;
  std::fenv_t rounding{};  // the caller's, so that no result depends on which thread has a part
};

class Pool {
 public:
  void run(Task& task, int helpers) {
    std::fegetenv(&task.rounding);
    Lock lock(mutex_);
    open_.push_back(&task);
    grow(std::min(task.parts - 1 - idle_, helpers - threads_));
    for (int i = 1; i < task.parts; ++i) has_work_.notify_one();
    while (task.started < task.parts) run_next_part(task, lock);
    lock.unlock();
    watch(task);
    lock.lock();
    // Not wait(), for which a wheel would need GCC 12's library.
    while (task.finished < task.parts) has_finished_.wait_for(lock, patience);
  }

 private:
  // The last parts are often about to end, and sleeping would outlast them.
  static void watch(const Task& task) {
    const auto end = std::chrono::steady_clock::now() + waking_time;
    while (task.finished < task.parts && std::chrono::steady_clock::now() < end)
      std::this_thread::yield();
  }

  void grow(int count) {
    for (int i = 0; i < count; ++i, ++threads_, ++idle_) {
      try {
        std::thread(&Pool::help, this).detach();
      } catch (const std::exception&) {
        return;  // The system has no thread to give, and the caller can do the work.
      }
    }
  }

  void help() {
    Lock lock(mutex_);
    while (has_work_.wait_for(lock, patience, [&] { return !open_.empty(); })) {
      --idle_;
      std::fesetenv(&open_.front()->rounding);
      run_next_part(*open_.front(), lock);
      ++idle_;
    }
    --idle_, --threads_;
  }

  void run_next_part(Task& task, Lock& lock) {
    const int index = task.started++;
    if (task.started == task.parts) open_.remove(&task);
    lock.unlock();
    task.part(index);
    lock.lock();
    if (++task.finished == task.parts) has_finished_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable has_work_, has_finished_;
  std::list<Task*> open_;  // those with parts that have not started
  int threads_ = 0, idle_ = 0;
};

Pool& pool() {
  // Never destroyed: its threads outlive main().
  static auto* pool = new Pool;
  return *pool;
}

// A child has none of the threads, and one of them may have held the lock. It starts afresh.
[[maybe_unused]] const int fork_handlers =
    pthread_atfork([] { pool(); }, nullptr, [] { std::construct_at(&pool()); });

}  // namespace

void run_in_pool(int parts, int helpers, const std::function<void(int)>& part) {
  Task task{part, parts};
  pool().run(task, helpers);
}

}  // namespace pixmill::cpu

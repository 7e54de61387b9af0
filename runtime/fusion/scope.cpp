#include "fusion/scope.hpp"

#include <pthread.h>

#include <mutex>

#include "core/status.hpp"
#include "core/stream.hpp"
#include "fusion/plan.hpp"

namespace pixmill::fusion {

constinit std::atomic<int> open_scopes{0};

namespace {

constexpr int most_calls = 1024;

// Unlike an id, it is never another thread's later.
std::uint64_t thread_number() {
  static std::atomic<std::uint64_t> threads;
  thread_local const std::uint64_t own = ++threads;
  return own;
}

// A few handles name another stream on each device, or in each thread.
struct StreamKey {
  std::uintptr_t handle;
  int device = 0;
  std::uint64_t thread = 0;

  explicit StreamKey(cudaStream_t stream) : handle(address_of(stream)) {
    constexpr std::uintptr_t legacy = 1;
    constexpr std::uintptr_t per_thread = 2;
    if (handle == legacy) handle = 0;
    if (handle <= per_thread) device = gpu::current().id;
    if (handle == per_thread || is_host(stream)) thread = thread_number();
  }

  bool operator==(const StreamKey&) const = default;
};

// What became of some calls: a plan, or one call's reason to run alone.
struct Outcome {
  std::shared_ptr<const Plan> plan;
  const char* function = nullptr;
  const char* why_alone = nullptr;
};

struct Scope {
  std::mutex mutex;
  cudaStream_t stream = nullptr;
  std::uint64_t opener = 0;  // a thread's number
  bool is_open = false;
  int calls = 0;
  Recording recording;
  std::vector<void*> to_free;
  std::vector<Outcome> outcomes;

  void queue() {
    if (recording.is_empty()) return;
    const auto clear = [](Recording* queued) { queued->clear(); };
    const std::unique_ptr<Recording, decltype(clear)> clearing(&recording);
    const Target target = target_of(stream);
    outcomes.push_back({plan_for(recording.chain(target.id()), target)});
    if (!is_host(stream)) outcomes.back().plan->queue(recording, stream);
    for (void* memory : std::exchange(to_free, {})) gpu::free_async(memory, stream);
  }
};

class Scopes {
 public:
  // Null if the stream has none.
  std::shared_ptr<Scope> find(const StreamKey& key, bool ends = false) {
    const std::scoped_lock lock(mutex);
    const auto found = std::ranges::find(open_, key, &Entry::first);
    if (found == open_.end()) return nullptr;
    std::shared_ptr<Scope> scope = found->second;
    if (ends) open_.erase(found), --open_scopes;
    return scope;
  }

  // False if the stream has one.
  bool add(const StreamKey& key, const std::shared_ptr<Scope>& scope) {
    const std::scoped_lock lock(mutex);
    if (std::ranges::find(open_, key, &Entry::first) != open_.end()) return false;
    open_.emplace_back(key, scope);
    ++open_scopes;
    return true;
  }

  std::vector<std::shared_ptr<Scope>> of_this_thread() {
    const std::scoped_lock lock(mutex);
    std::vector<std::shared_ptr<Scope>> found;
    for (const auto& [key, scope] : open_) {
      if (scope->opener == thread_number()) found.push_back(scope);
    }
    return found;
  }

  std::mutex mutex;

 private:
  using Entry = std::pair<StreamKey, std::shared_ptr<Scope>>;
  std::vector<Entry> open_;
};

Scopes& scopes() {
  // Never destroyed: a program may end a scope from its own static destructors.
  static auto* all = new Scopes;
  return *all;
}

// A fork waits for the lock, which no thread would release in the child.
[[maybe_unused]] const int fork_handlers =
    pthread_atfork([] { scopes().mutex.lock(); }, [] { scopes().mutex.unlock(); },
                   [] { scopes().mutex.unlock(); });

// The scope that this thread ended last. Its next one reuses the memory.
thread_local std::shared_ptr<Scope> ended;
thread_local std::vector<Outcome> last_outcomes;

[[noreturn]] void refuse_unopened(Value<cudaStream_t> stream) {
  fail(NPP_BAD_ARGUMENT_ERROR, "%s = %p has no open scope", stream.name,
       static_cast<void*>(stream.value));
}

// Why a call cannot even be recorded; null if it can.
const char* obstacle(cudaStream_t stream, const JobKind* kind, frames::Share share) {
  if (is_host(stream) && architecture_to_compile_for() == 0) return "it ran on the CPU";
  if (kind == nullptr) return "its op does not fuse";
  return share == frames::Share::frame_in_turn ? "its frames take turns" : nullptr;
}

}  // namespace

bool keeps(const char* function, cudaStream_t stream, const JobKind* kind, const void* job,
           std::span<const frames::AnyOperand> operands) {
  const auto scope = scopes().find(StreamKey(stream));
  if (scope == nullptr) return false;
  const std::scoped_lock lock(scope->mutex);
  if (!scope->is_open) return false;
  if (scope->opener != thread_number()) {
    // That thread expects its call to be queued when it returns.
    scope->queue();
    return false;
  }
  const frames::Share share = frames::share_of_batch();
  if (share == frames::Share::lone_call || share == frames::Share::rehearsal) {
    if (scope->calls == most_calls)
      fail(NPP_SIZE_ERROR, "its stream's scope already has %d calls; end it first", most_calls);
    ++scope->calls;
  }
  // A batch on the CPU may give its frames to other threads, so its rehearsal speaks for it.
  if (share == frames::Share::rehearsal && !is_host(stream)) return false;
  if (share != frames::Share::lone_call && share != frames::Share::rehearsal && is_host(stream))
    return false;
  const char* why = obstacle(stream, kind, share);
  if (why == nullptr) why = scope->recording.add(function, *kind, job, operands);
  if (why == nullptr) return !is_host(stream);
  scope->queue();
  const bool is_told = share == frames::Share::frame_in_turn && !scope->outcomes.empty() &&
                       scope->outcomes.back().function == function;
  if (!is_told) scope->outcomes.push_back({nullptr, function, why});
  return false;
}

void catch_up(cudaStream_t stream) {
  if (open_scopes.load(std::memory_order_relaxed) == 0) return;
  if (const auto scope = scopes().find(StreamKey(stream))) {
    const std::scoped_lock lock(scope->mutex);
    scope->queue();
  }
}

void catch_up_with_thread() {
  if (open_scopes.load(std::memory_order_relaxed) == 0) return;
  for (const auto& scope : scopes().of_this_thread()) {
    const std::scoped_lock lock(scope->mutex);
    scope->queue();
  }
}

bool frees_later(void* memory, cudaStream_t stream) {
  if (open_scopes.load(std::memory_order_relaxed) == 0) return false;
  const auto scope = scopes().find(StreamKey(stream));
  if (scope == nullptr) return false;
  const std::scoped_lock lock(scope->mutex);
  if (scope->recording.is_empty() || is_host(stream)) return false;
  scope->recording.discard(memory);
  scope->to_free.push_back(memory);
  return true;
}

void begin_scope(Value<cudaStream_t> stream) {
  auto scope = ended.use_count() == 1 ? std::move(ended) : std::make_shared<Scope>();
  scope->stream = stream.value;
  scope->opener = thread_number();
  scope->is_open = true;
  scope->calls = 0;
  scope->outcomes.clear();
  if (!scopes().add(StreamKey(stream.value), scope)) {
    fail(NPP_BAD_ARGUMENT_ERROR, "%s = %p has an open scope already, which stays open", stream.name,
         static_cast<void*>(stream.value));
  }
}

void discard_image(Value<cudaStream_t> stream, Pointer<const void> image) {
  discard_range(stream, image, {"", 1});
}

void discard_range(Value<cudaStream_t> stream, Pointer<const void> first,
                   Value<std::size_t> bytes) {
  const auto scope = scopes().find(StreamKey(stream.value));
  if (scope == nullptr) refuse_unopened(stream);
  const std::scoped_lock lock(scope->mutex);
  scope->recording.discard(first.data, bytes.value);
}

void end_scope(Value<cudaStream_t> stream) {
  const StreamKey key(stream.value);
  const auto scope = scopes().find(key);
  if (scope == nullptr) refuse_unopened(stream);
  // Another thread's call waits here, and so cannot overtake the calls that were kept.
  const std::scoped_lock lock(scope->mutex);
  if (!scope->is_open) refuse_unopened(stream);
  scope->is_open = false;
  const auto close = [&key](Scope* /*scope*/) { ended = scopes().find(key, true); };
  const std::unique_ptr<Scope, decltype(close)> closing(scope.get(), close);
  last_outcomes.clear();
  scope->queue();
  last_outcomes.swap(scope->outcomes);
  if (is_logging()) log_once("a scope's", explain_scope());
}

const char* explain_scope() {
  thread_local std::string lines;
  lines.clear();
  for (const auto& [plan, function, why_alone] : last_outcomes) {
    lines += plan != nullptr ? plan->explanation()
                             : std::string("alone: ") + function + ", because " + why_alone + "\n";
  }
  return lines.c_str();
}

}  // namespace pixmill::fusion

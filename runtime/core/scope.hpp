// What an entry point asks of fusion scopes. runtime/fusion/scope.cpp has the answers.
#pragma once

#include <atomic>
#include <span>

#include "core/frame_operands.hpp"
#include "core/gpu.hpp"
#include "core/recorder.hpp"

namespace pixmill::fusion {

// On all streams. While there is none, fusion costs a call one load.
extern std::atomic<int> open_scopes;

struct JobKind {
  std::size_t bytes;
  void (*describe)(const void* job, Recorder& recorder);
  void (*run_on_gpu)(const void* job, cudaStream_t stream);
};

template <class Job>
concept Describable = requires(const Job& job, Recorder& recorder) {
  describe(job, recorder);
} && std::is_trivially_copy_constructible_v<Job> && std::is_trivially_destructible_v<Job>;

template <class Job>
inline constexpr const JobKind* kind_of = nullptr;

#ifdef PIXMILL_CUDA
template <class Job>
inline constexpr JobKind described_kind{
    sizeof(Job),
    [](const void* job, Recorder& recorder) { describe(*static_cast<const Job*>(job), recorder); },
    [](const void* job, cudaStream_t stream) {
      run_on_gpu(*static_cast<const Job*>(job), stream);
    }};

template <Describable Job>
inline constexpr const JobKind* kind_of<Job> = &described_kind<Job>;
#endif

// Whether the stream's scope keeps the checked job for later. If not, the calls that it kept
// earlier have been queued, and the job must run now.
bool keeps(const char* function, cudaStream_t stream, const JobKind* kind, const void* job,
           std::span<const frames::AnyOperand> operands);

// Jobs with the same operands share this.
template <class... Operands>
[[gnu::noinline]] bool offer(const char* function, cudaStream_t stream, const JobKind* kind,
                             const void* job, const Operands&... operands) {
  const frames::AnyOperand all[] = {{&operands, &frames::kind_of<Operands>}...};
  return keeps(function, stream, kind, job, all);
}

// For anything else that uses the stream: queues the calls that its scope has kept, if it has one.
void catch_up(cudaStream_t stream);
// For memory that is freed at once: the same for every scope that this thread has opened.
void catch_up_with_thread();
// Whether the stream's scope will free this memory, after its calls. It is discarded too.
bool frees_later(void* memory, cudaStream_t stream);

}  // namespace pixmill::fusion

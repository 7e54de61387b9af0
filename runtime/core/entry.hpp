// What every generated entry point does: check, build a job, and hand it to a back end.
#pragma once

#include <type_traits>
#include <utility>

#include "core/edition.hpp"
#include "core/frame_operands.hpp"
#include "core/gpu.hpp"
#include "core/operands.hpp"
#include "core/scope.hpp"
#include "core/status.hpp"
#include "core/stream.hpp"

namespace pixmill {

// Whether there is anything to do.
template <class... Operands>
bool check_operands(const Operands&... operands) {
  (operands.check_pointers(), ...);
  (operands.check_size(), ...);
  return !(operands.is_empty() || ...);
}

template <class Job, class... Operands>
[[gnu::cold]] NppStatus rerun(const char* function, cudaStream_t stream, void* const* operands);

// Not inlined, so that the many symbols of one job share a body.
template <class Job, class... Operands>
[[gnu::noinline]] NppStatus run(const char* function, cudaStream_t stream,
                                const Operands&... operands) noexcept {
  announce(stream);
  try {
    const frames::Phase phase = frames::phase;
    if (phase == frames::Phase::requested) [[unlikely]] {
      const frames::AnyOperand all[] = {{&operands, &frames::kind_of<Operands>}...};
      return frames::run_batch(function, stream, all, rerun<Job, Operands...>);
    }
    if (!check_operands(operands...)) return NPP_SUCCESS;
    const Job job(operands...);
    bool is_kept = false;
    if (fusion::open_scopes.load(std::memory_order_relaxed) != 0) [[unlikely]] {
      is_kept = fusion::offer(function, stream, fusion::kind_of<Job>, &job, operands...);
    }
    if (phase == frames::Phase::rehearsing) [[unlikely]] {
      frames::end_rehearsal(takes_frames(job));
      return NPP_SUCCESS;
    }
    if (is_kept) {
      // The scope's end queues it.
    } else if (is_host(stream)) {
      run_on_cpu(job);
    } else {
#ifdef PIXMILL_CUDA
      run_on_gpu(job, stream);
#else
      gpu::current();  // Fails, and says why.
#endif
    }
    // A job that did its work and has a warning to give fails with it now.
    if constexpr (requires { job.warn(); }) job.warn();
    return NPP_SUCCESS;
  } catch (...) {
    return report_failure(function);
  }
}

template <class Job, class... Operands>
NppStatus rerun(const char* function, cudaStream_t stream, void* const* operands) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return run<Job>(function, stream, *static_cast<const Operands*>(operands[I])...);
  }(std::index_sequence_for<Operands...>{});
}

// The job is given the ROI's size or the signal's length, and then the query's other operands.
template <class Job, class Extent, class Size, class... Rest>
[[gnu::noinline]] NppStatus query_scratch(const char* function, const Extent& extent,
                                          const Pointer<Size>& bytes,
                                          const Rest&... rest) noexcept {
  announce(default_stream());
  try {
    check_operands(extent, bytes, rest...);
    if constexpr (std::is_same_v<Extent, Length>) {
      *bytes.data = Job::scratch_bytes(extent.count, rest...);
    } else {
      *bytes.data = Job::scratch_bytes(extent.size, rest...);
    }
    return NPP_SUCCESS;
  } catch (...) {
    return report_failure(function);
  }
}

// A host function that returns nothing succeeds with 0. It fails with its status, -1 or null,
// whichever its C type has.
template <class Result, auto Function, class... Operands>
Result run_on_host(const char* function, const Operands&... operands) noexcept {
  announce(default_stream());
  try {
    check_operands(operands...);
    if constexpr (std::is_void_v<decltype(Function(operands...))>) {
      Function(operands...);
      return Result();
    } else {
      return Function(operands...);
    }
  } catch (...) {
    [[maybe_unused]] const NppStatus status = report_failure(function);
    if constexpr (std::is_same_v<Result, NppStatus>) {
      return status;
    } else if constexpr (std::is_same_v<Result, int>) {
      return -1;
    } else {
      return Result();
    }
  }
}

}  // namespace pixmill

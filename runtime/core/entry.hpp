// What every generated entry point does: check, build a job, and hand it to a back end.
#pragma once

#include <type_traits>

#include "core/edition.hpp"
#include "core/gpu.hpp"
#include "core/operands.hpp"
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

// Not inlined, so that the many symbols of one job share a body.
template <class Job, class... Operands>
[[gnu::noinline]] NppStatus run(const char* function, cudaStream_t stream,
                                const Operands&... operands) noexcept {
  announce(stream);
  try {
    if (!check_operands(operands...)) return NPP_SUCCESS;
    const Job job(operands...);
    if (is_host(stream)) {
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

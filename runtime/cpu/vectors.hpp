// Compiles a loop for each width of vectors, and picks the widest that the CPU has.
#pragma once

namespace pixmill::cpu {

using RangeFunction = void (*)(const void* body, int begin, int end);

// The widest vector, which is also a line of the cache.
inline constexpr int vector_bytes = 64;

// AVX2 comes with FMA here, and AVX-512 with VBMI: the CPUs before that slow down to use it.
enum class Vectors { baseline, avx2, avx512 };

// The CPU's, or the narrower ones that PIXMILL_VECTORS names.
Vectors available_vectors();

template <class Body>
void baseline_range(const void* body, int begin, int end) {
  (*static_cast<const Body*>(body))(begin, end);
}

#ifdef __x86_64__
// Few CPUs need this copy, so it is kept small.
template <class Body>
[[gnu::cold]] void old_cpus_range(const void* body, int begin, int end) {
  (*static_cast<const Body*>(body))(begin, end);
}

// Flattening pulls the op in, so that it too is compiled for AVX2 and fma is one instruction.
// The body is copied: a store of a byte could otherwise alias what it holds, and stop vectorising.
template <class Body>
[[gnu::target("avx2,fma"), gnu::flatten]] void avx2_range(const void* body, int begin, int end) {
  Body{*static_cast<const Body*>(body)}(begin, end);
}

// A long loop in floats has more values than AVX2 has registers, and gains a fifth by this order.
template <class Body>
#if __has_cpp_attribute(gnu::optimize)
[[gnu::optimize("schedule-insns", "sched-pressure", "schedule-insns2")]]
#endif
[[gnu::target("avx2,fma"), gnu::flatten]] void scheduled_avx2_range(const void* body, int begin,
                                                                    int end) {
  Body{*static_cast<const Body*>(body)}(begin, end);
}

// The build leaves the order of instructions to the CPU, but these loops gain a tenth by GCC's.
template <class Body>
#if __has_cpp_attribute(gnu::optimize)
[[gnu::optimize("schedule-insns2")]]
#endif
[[gnu::target("fma,avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi"),
  gnu::flatten]] void avx512_range(const void* body, int begin, int end) {
  Body{*static_cast<const Body*>(body)}(begin, end);
}
#endif

template <class Body, Vectors Widest = Vectors::avx2, bool IsLong = false>
RangeFunction widest_range() {
#ifdef __x86_64__
  const Vectors vectors = available_vectors();
  if constexpr (Widest == Vectors::avx512) {
    if (vectors == Vectors::avx512) return avx512_range<Body>;
  }
  if (vectors == Vectors::baseline) return old_cpus_range<Body>;
  if constexpr (IsLong)
    return scheduled_avx2_range<Body>;
  else
    return avx2_range<Body>;
#else
  return baseline_range<Body>;
#endif
}

// Calls `body(0, count)` on this thread. It is for an innermost loop, whose three copies are small.
// `IsLong` spends more of the build on the order of its instructions.
template <bool IsLong = false, class Body>
void vectorised(int count, const Body& body) {
  widest_range<Body, Vectors::avx512, IsLong>()(&body, 0, count);
}

}  // namespace pixmill::cpu

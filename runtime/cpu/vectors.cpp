#include "cpu/vectors.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>

namespace pixmill::cpu {
namespace {

Vectors of_this_cpu() {
#ifdef __x86_64__
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return Vectors::baseline;
  // Every CPU with VBMI has the other parts.
  return __builtin_cpu_supports("avx512vbmi") ? Vectors::avx512 : Vectors::avx2;
#else
  return Vectors::baseline;
#endif
}

Vectors allowed() {
  const char* const setting = std::getenv("PIXMILL_VECTORS");
  const std::string_view name = setting == nullptr ? "" : setting;
  return name == "baseline" ? Vectors::baseline : name == "avx2" ? Vectors::avx2 : Vectors::avx512;
}

// A call from an earlier static constructor sees the baseline, which gives the same results.
const Vectors available = std::min(of_this_cpu(), allowed());

}  // namespace

Vectors available_vectors() { return available; }

}  // namespace pixmill::cpu

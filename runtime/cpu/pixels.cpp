#include "cpu/pixels.hpp"

namespace pixmill::cpu {
namespace {

// Calls `body` with `value`, which is 1, 2, 4 or one of the others, as a compile-time constant.
// The loops below vectorise only once their strides are known.
template <int... Others, class Body>
void with_constant(int value, Body body) {
  const auto attempt = [&]<int N>(std::integral_constant<int, N> constant) {
    if (value == N) body(constant);
  };
  attempt(std::integral_constant<int, 1>{});
  attempt(std::integral_constant<int, 2>{});
  attempt(std::integral_constant<int, 4>{});
  (attempt(std::integral_constant<int, Others>{}), ...);
}

template <int Bytes, int FromStride, int ToStride, int Repeats = 1>
void copy_elements(const void* __restrict from, void* __restrict to, Index count) {
  for (Index i = 0; i < count; ++i) {
    for (int k = 0; k < Repeats; ++k) {
      std::memcpy(static_cast<char*>(to) + (i * Repeats + k) * ToStride * Bytes,
                  static_cast<const char*>(from) + i * FromStride * Bytes, Bytes);
    }
  }
}

}  // namespace

void spread(const void* row, Samples samples, void* values, int count, int element_bytes) {
  with_constant(element_bytes, [&](auto bytes) {
    with_constant<3>(samples.stride, [&](auto stride) {
      with_constant(samples.across, [&](auto across) {
        // No format subsamples 32-bit or three-channel planes.
        if constexpr (across == 1 || (bytes < 4 && stride != 3)) {
          copy_elements<bytes, stride, 1, across>(row, values, divide_up<int>(count, across));
        }
      });
    });
  });
}

void interleave(const void* values, void* row, int stride, int count, int element_bytes) {
  with_constant(element_bytes, [&](auto bytes) {
    with_constant<3>(stride,
                     [&](auto known) { copy_elements<bytes, 1, known>(values, row, count); });
  });
}

}  // namespace pixmill::cpu

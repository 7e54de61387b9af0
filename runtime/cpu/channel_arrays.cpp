#include "cpu/channel_arrays.hpp"

#include <cstring>

#include "cpu/vectors.hpp"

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

// An element's bytes, as a type that may stand for any other.
template <int Bytes>
struct [[gnu::may_alias]] LongBits {
  Npp32u words[divide_up(Bytes, 4)];
};
template <int Bytes>
using ShortBits [[gnu::may_alias]] =
    std::conditional_t<Bytes == 1, Npp8u, std::conditional_t<Bytes == 2, Npp16u, Npp32u>>;
template <int Bytes>
using Bits = std::conditional_t<(Bytes > 4), LongBits<Bytes>, ShortBits<Bytes>>;

template <int Bytes, int FromStride, int ToStride, int Repeats = 1>
void copy_elements(const void* from, void* to, int count) {
  vectorised(count, [=](int /*begin*/, int end) {
    const auto* __restrict in = static_cast<const Bits<Bytes>*>(from);
    auto* __restrict out = static_cast<Bits<Bytes>*>(to);
    for (Index i = 0; i < end; ++i) {
      for (int k = 0; k < Repeats; ++k) out[(i * Repeats + k) * ToStride] = in[i * FromStride];
    }
  });
}

// Calls `move(packed, planar)` for each element of `count` pixels.
template <class Move>
void move_pixels(void* row, int stride, const Channels& values, int count, int element_bytes,
                 Move move) {
  with_constant<8, 16>(element_bytes, [&](auto bytes) {
    const auto run = [&]<int Stride>(std::integral_constant<int, Stride>) {
      vectorised(count, [=, &values](int begin, int end) {
        using T = Bits<bytes>;
        T* const pixels = static_cast<T*>(row);
        T* planes[Stride];
        for (int c = 0; c < Stride; ++c) planes[c] = static_cast<T*>(values[c]);
#pragma GCC ivdep  // NOLINT(clang-diagnostic-unknown-pragmas): the linter is not GCC
        for (Index x = begin; x < end; ++x) {
          for (int c = 0; c < Stride; ++c) move(pixels[x * Stride + c], planes[c][x]);
        }
      });
    };
    if (stride == 2) return run(std::integral_constant<int, 2>{});
    stride == 3 ? run(std::integral_constant<int, 3>{}) : run(std::integral_constant<int, 4>{});
  });
}

}  // namespace

void unpack(const void* row, int stride, const Channels& values, int count, int element_bytes) {
  move_pixels(const_cast<void*>(row), stride, values, count, element_bytes,
              [](auto packed, auto& planar) { planar = packed; });
}

void pack(const Channels& values, void* row, int stride, int count, int element_bytes) {
  move_pixels(row, stride, values, count, element_bytes,
              [](auto& packed, auto planar) { packed = planar; });
}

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

// A sample starts at an even bit, so it lies in two bytes.
void spread_ten_bits(const void* row, Samples samples, void* values, int count) {
  for (int x = 0; x < count; ++x) {
    const Index bit = 10 * samples.element_at(x);
    Npp16u bytes = 0;
    std::memcpy(&bytes, static_cast<const TenBits*>(row) + bit / 8, sizeof bytes);
    static_cast<Npp16u*>(values)[x] = bytes >> bit % 8 & 1023;
  }
}

void interleave_ten_bits(const void* values, void* row, Samples samples, int count) {
  for (int i = 0; i < count; ++i) {
    const int bit = 10 * (samples.first + i * samples.stride);
    Npp16u bytes = 0;
    TenBits* const place = static_cast<TenBits*>(row) + bit / 8;
    std::memcpy(&bytes, place, sizeof bytes);
    bytes = (bytes & ~(1023 << bit % 8)) | static_cast<const Npp16u*>(values)[i] << bit % 8;
    std::memcpy(place, &bytes, sizeof bytes);
  }
}

void fill(void* values, const void* value, int count, int element_bytes) {
  with_constant(element_bytes, [&](auto bytes) {
    const auto bits = *static_cast<const Bits<bytes>*>(value);
    for (int i = 0; i < count; ++i) static_cast<Bits<bytes>*>(values)[i] = bits;
  });
}

}  // namespace pixmill::cpu

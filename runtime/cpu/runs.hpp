// Sums and extrema over runs of elements, several runs a pass so that few results are stored.
#pragma once

#include <algorithm>
#include <new>
#include <span>
#include <vector>

#include "core/half.hpp"
#include "core/view.hpp"
#include "cpu/prefetch.hpp"

namespace pixmill::cpu {

// A vector that straddles two lines of the cache costs twice as much.
template <class T>
struct AlignedAllocator {
  using value_type = T;
  static constexpr std::align_val_t alignment{vector_bytes};

  static T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), alignment));
  }
  static void deallocate(T* run, std::size_t /*count*/) { ::operator delete(run, alignment); }
  bool operator==(const AlignedAllocator&) const = default;
};

template <class T>
using Run = std::vector<T, AlignedAllocator<T>>;
template <class T>
using Runs = std::vector<const T*>;

// Calls `pass<Count>(first)` until it has taken `total` runs, as often as it can with each count.
template <int... Count, class Pass>
void in_passes(int total, const Pass& pass) {
  int first = 0;
  const auto take = [&]<int Size>(std::integral_constant<int, Size>) {
    for (; total - first >= Size; first += Size) pass.template operator()<Size>(first);
  };
  (take(std::integral_constant<int, Count>{}), ...);
}

// Folds `Count` runs, from number `first`, into `out` in one pass. The first pass ignores `out`.
template <int Count, class T, class Combine>
void fold_pass(T* __restrict out, int begin, int end, const Runs<T>& runs, int first, T start,
               Combine combine) {
  const T* values[Count];
  for (int i = 0; i < Count; ++i) values[i] = runs[first + i];
  for (int x = begin; x < end; ++x) {
    T folded = first == 0 ? start : out[x];
    for (int i = 0; i < Count; ++i) folded = combine(folded, values[i][x], first + i);
    out[x] = folded;
  }
}

// Each element of `out` begins as `start`, and becomes `combine(itself, runs[i][x], i)` in turn.
template <class T, class Combine>
void fold_runs(Run<T>& out, const Runs<T>& runs, T start, Combine combine) {
  if (runs.empty()) std::ranges::fill(out, start);
  overlapped(static_cast<int>(out.size()), 1024, [&](int begin, int end) {
    in_passes<5, 4, 3, 1>(static_cast<int>(runs.size()), [&]<int Count>(int first) {
      fold_pass<Count>(out.data(), begin, end, runs, first, start, combine);
    });
  });
}

// Sums of Npp16u, int, Npp64s or float, in the runs' order.
template <class T>
void add_runs(Run<T>& out, const Runs<T>& runs);

// Weighted sums of int, Npp64s, float or double, in the runs' order.
template <class T>
void weigh_runs(Run<T>& out, const Runs<T>& runs, const std::vector<T>& weights);

// The same of bytes. The weights must fit signed bytes, and any sum 16 bits.
void weigh_runs(std::span<Npp16s> out, const Runs<Npp8u>& runs, const std::vector<Npp16s>& weights);

// One instruction widens eight bytes, where a plain loop would go through 16 bits.
inline void widen_eight(const Npp8u* from, float* to) {
  using Ints [[gnu::vector_size(32)]] = int;
  using Floats [[gnu::vector_size(32)]] = float;
  const Ints ints{from[0], from[1], from[2], from[3], from[4], from[5], from[6], from[7]};
  const Floats floats = __builtin_convertvector(ints, Floats);
  std::memcpy(to, &floats, sizeof floats);
}

template <class From, class To>
[[gnu::noinline]] void widen_run(const From* from, int count, To* to) {
  if constexpr (std::same_as<From, To>) {
    std::copy_n(from, count, to);
  } else {
    vectorised(count, [=](int begin, int end) {
      To* __restrict out = to;
      Index x = begin;
      if constexpr (std::same_as<From, Npp8u> && std::same_as<To, float>) {
#pragma GCC unroll 4
        for (; x + 8 <= end; x += 8) widen_eight(from + x, out + x);
      }
      for (; x < end; ++x) out[x] = widen<To>(from[x]);
    });
  }
}

// Calls `body.operator()<Channels, Computed>()`: a loop over pixels vectorises once those are
// known.
template <class Body>
void with_layout(Layout layout, Body body) {
  if (layout.keeps_alpha()) return body.template operator()<4, 3>();
  if (layout.channels == 1) return body.template operator()<1, 1>();
  if (layout.channels == 2) return body.template operator()<2, 2>();
  if (layout.channels == 3) return body.template operator()<3, 3>();
  body.template operator()<4, 4>();
}

// For write_run(): elements as they are, and a layout without alpha.
template <class T>
struct CopyOf {
  const T* from;

  T operator()(int x) const { return from[x]; }
};

inline constexpr Layout whole_elements{1, 1};

// Writes `result(x)` for each element, round a kept alpha.
template <class T, class Compute>
void write_run(T* run, int elements, Layout layout, Compute result) {
  overlapped(elements, 512, [=](int begin, int end) {
    T* __restrict out = run;
    if (layout.keeps_alpha()) {
      for (int x = begin; x < end; ++x) out[x] = x % 4 == 3 ? out[x] : result(x);
    } else {
      for (int x = begin; x < end; ++x) out[x] = result(x);
    }
  });
}

}  // namespace pixmill::cpu

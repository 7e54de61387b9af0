// Sums and extrema over runs of elements, several runs a pass so that few results are stored.
#pragma once

#include <algorithm>
#include <vector>

#include "core/half.hpp"
#include "core/view.hpp"
#include "cpu/parallel.hpp"

namespace pixmill::cpu {

template <class T>
using Run = std::vector<T>;
template <class T>
using Runs = std::vector<const T*>;

// Folds `Count` runs, from number `first`, into `out` in one pass. The first pass ignores `out`.
template <int Count, class T, class Combine>
void fold_pass(T* __restrict out, int size, const Runs<T>& runs, int first, T start,
               Combine combine) {
  const T* values[Count];
  std::copy_n(&runs[first], Count, values);
  for (int x = 0; x < size; ++x) {
    T folded = first == 0 ? start : out[x];
    for (int i = 0; i < Count; ++i) folded = combine(folded, values[i][x], first + i);
    out[x] = folded;
  }
}

// Each element of `out` begins as `start`, and becomes `combine(itself, runs[i][x], i)` in turn.
template <class T, class Combine>
void fold_runs(Run<T>& out, const Runs<T>& runs, T start, Combine combine) {
  if (runs.empty()) std::ranges::fill(out, start);
  vectorised(static_cast<int>(out.size()), [&](int /*begin*/, int size) {
    const int count = static_cast<int>(runs.size());
    int first = 0;
    const auto pass = [&]<int Count>(std::integral_constant<int, Count>) {
      for (; count - first >= Count; first += Count)
        fold_pass<Count>(out.data(), size, runs, first, start, combine);
    };
    pass(std::integral_constant<int, 5>{});
    pass(std::integral_constant<int, 4>{});
    pass(std::integral_constant<int, 3>{});
    pass(std::integral_constant<int, 1>{});
  });
}

// Sums of int or Npp64s.
template <class T>
void add_runs(Run<T>& out, const Runs<T>& runs);

// Weighted sums, in the runs' order, of those types or of float or double.
template <class T>
void weigh_runs(Run<T>& out, const Runs<T>& runs, const std::vector<T>& weights);

template <class From, class To>
[[gnu::noinline]] void widen_run(const From* from, int count, To* to) {
  if constexpr (std::same_as<From, To>) {
    std::copy_n(from, count, to);
  } else {
    vectorised(count, [=](int begin, int end) {
      To* __restrict out = to;
      for (int x = begin; x < end; ++x) out[x] = widen<To>(from[x]);
    });
  }
}

// Writes `result(x)` for each element, round a kept alpha.
template <class T, class Compute>
void write_run(T* __restrict out, int elements, Layout layout, Compute result) {
  if (layout.keeps_alpha()) {
    for (int x = 0; x < elements; ++x) out[x] = x % 4 == 3 ? out[x] : result(x);
  } else {
    for (int x = 0; x < elements; ++x) out[x] = result(x);
  }
}

}  // namespace pixmill::cpu

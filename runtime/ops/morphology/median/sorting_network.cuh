// Sorting in registers. The compiler drops every exchange whose result is not used.
#pragma once

#include "gpu/word_tile.cuh"

namespace pixmill::cuda {

// N words whose lanes are each a list of values of `Order`.
template <class Order, int N>
struct Lists {
  Npp32u item[N];

  __device__ static Npp32u low(Npp32u a, Npp32u b) { return choose_lanes<Order, false>(a, b); }
  __device__ static Npp32u high(Npp32u a, Npp32u b) { return choose_lanes<Order, true>(a, b); }

  template <int First, int Count, int Stride = 1>
  __device__ Lists<Order, Count> part() const {
    Lists<Order, Count> result;
#pragma unroll
    for (int i = 0; i < Count; ++i) result.item[i] = item[First + i * Stride];
    return result;
  }

  template <int Count>
  __device__ auto middle() const {
    return part<greater(N - Count, 0) / 2, lesser(N, Count)>();
  }

  // Batcher's merge of two sorted lists, of any lengths.
  template <int M>
  __device__ Lists<Order, N + M> merged(const Lists<Order, M>& other) const {
    if constexpr (N == 1 && M == 1) {
      return {{low(item[0], other.item[0]), high(item[0], other.item[0])}};
    } else {
      const auto even = part<0, (N + 1) / 2, 2>().merged(other.template part<0, (M + 1) / 2, 2>());
      const auto odd = merged_odd(other);
      constexpr int evens = (N + 1) / 2 + (M + 1) / 2;
      constexpr int odds = N / 2 + M / 2;
      Lists<Order, N + M> all;
      all.item[0] = even.item[0];
      if constexpr (evens == odds) all.item[N + M - 1] = odd.item[odds - 1];
      if constexpr (evens == odds + 2) all.item[N + M - 1] = even.item[evens - 1];
#pragma unroll
      for (int i = 0; i < lesser(odds, evens - 1); ++i) {
        all.item[2 * i + 1] = low(odd.item[i], even.item[i + 1]);
        all.item[2 * i + 2] = high(odd.item[i], even.item[i + 1]);
      }
      return all;
    }
  }

  __device__ Lists sorted() const {
    if constexpr (N == 1) {
      return *this;
    } else if constexpr (N == 3) {
      // Four instructions, where three exchanges take six.
      const Npp32u least = choose_lanes<Order, false>(item[0], item[1], item[2]);
      const Npp32u most = choose_lanes<Order, true>(item[0], item[1], item[2]);
      return {{least, item[0] ^ item[1] ^ item[2] ^ least ^ most, most}};
    } else {
      return part<0, N / 2>().sorted().merged(part<N / 2, N - N / 2>().sorted());
    }
  }

 private:
  template <int M>
  __device__ auto merged_odd(const Lists<Order, M>& other) const {
    if constexpr (M == 1) {
      return part<1, N / 2, 2>();
    } else if constexpr (N == 1) {
      return other.template part<1, M / 2, 2>();
    } else {
      return part<1, N / 2, 2>().merged(other.template part<1, M / 2, 2>());
    }
  }
};

}  // namespace pixmill::cuda

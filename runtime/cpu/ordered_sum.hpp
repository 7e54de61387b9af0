// The order in which gpu/ordered_sum.cuh adds up `of(thread)`.
#pragma once

#include "core/view.hpp"

namespace pixmill::cpu {

inline constexpr int warp_lanes = 32;

template <class Number, int N>
void add_to(Pixel<Number, N>& sums, const Pixel<Number, N>& more) {
  for (int i = 0; i < N; ++i) sums[i] += more[i];
}

template <class Of>
auto warp_sum(Of of, int first_thread = 0) {
  decltype(of(0)) lanes[warp_lanes];
  for (int lane = 0; lane < warp_lanes; ++lane) lanes[lane] = of(first_thread + lane);
  for (int half = warp_lanes / 2; half > 0; half /= 2) {
    for (int lane = 0; lane < half; ++lane) add_to(lanes[lane], lanes[lane + half]);
  }
  return lanes[0];
}

template <class Of>
auto block_sum(int threads, Of of) {
  decltype(of(0)) total{};
  for (int first = 0; first < threads; first += warp_lanes) add_to(total, warp_sum(of, first));
  return total;
}

}  // namespace pixmill::cpu

// Chooses a median's kernel by its window: sorting networks for small ones, bit planes up to 64 by
// 64 pixels, and counting on those planes beyond.
#pragma once

#include "ops/morphology/median/counting.cuh"
#include "ops/morphology/median/networks.cuh"
#include "ops/morphology/median/planes.cuh"

namespace pixmill {

template <class Op>
void enqueue(const MedianJob<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  // Slow to compile, so only the commonest depth has it.
  if constexpr (Op::key_bits == 8) {
    if (NetworkMedian<Op, SquareNetwork<Op, 9>>::enqueue(job, stream)) return;
  }
  if (NetworkMedian<Op, SquareNetwork<Op, 3>>::enqueue(job, stream) ||
      NetworkMedian<Op, SquareNetwork<Op, 5>>::enqueue(job, stream) ||
      NetworkMedian<Op, SquareNetwork<Op, 7>>::enqueue(job, stream) ||
      NetworkMedian<Op, PaddedNetwork<Op>>::enqueue(job, stream) ||
      PlaneMedian<Op, 32>::enqueue(job, stream) || PlaneMedian<Op, 64>::enqueue(job, stream)) {
    return;
  }
  CountingMedian<Op>::enqueue(job, stream);
}

}  // namespace pixmill

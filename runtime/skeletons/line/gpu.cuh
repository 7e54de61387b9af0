// Chooses a line job's kernel: unrolled for small windows, and tiles for any other.
#pragma once

#include "skeletons/line/tiles.cuh"
#include "skeletons/stencil/strip.cuh"

namespace pixmill {

template <class Op>
void enqueue(const Line<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  if constexpr (Op::has_small_squares) {
    if (enqueue_strip<Line<Op>, Shape{3, 3}, Shape{5, 5}, Shape{7, 7}>(job, stream)) return;
  }
  if constexpr (Op::has_rows_and_columns) {
    if (enqueue_strip<Line<Op>, Shape{5, 1}, Shape{1, 5}>(job, stream)) return;
  }
  job.op.with_sum_type(Alone{}, [&]<class Sum>(Sum) { LineTiles<Op, Sum>::enqueue(job, stream); });
}

}  // namespace pixmill

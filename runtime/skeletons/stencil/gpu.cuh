// Chooses a stencil's kernel by its window: unrolled for the common shapes, and planar tiles
// for any other.
#pragma once

#include "skeletons/stencil/planar.cuh"
#include "skeletons/stencil/square.cuh"
#include "skeletons/stencil/strip.cuh"

namespace pixmill {
namespace cuda {

template <int Side, class Op, int... Channels>
bool enqueue_square(const Stencil<Op>& job, cudaStream_t stream,
                    std::integer_sequence<int, Channels...>) {
  return (SquareStencil<Op, Channels, Side>::enqueue(job, stream) || ...);
}

// Whether one of the unrolled kernels took the job. Strips have the least set-up, and squares the
// fewest instructions a tap.
template <class Op>
bool enqueue_unrolled(const Stencil<Op>& job, cudaStream_t stream) {
  using Job = Stencil<Op>;
  constexpr typename Op::ChannelCounts counts;
  if constexpr (Op::has_rows_and_columns) {
    if (enqueue_strip<Job, Shape{5, 1}, Shape{1, 5}, Shape{9, 1}, Shape{1, 9}>(job, stream))
      return true;
  }
  if (enqueue_strip<Job, Shape{3, 3}>(job, stream)) return true;
  constexpr bool has_doubles = sizeof(typename Op::Sum) == 8;
  if constexpr (has_doubles || std::floating_point<typename Op::Source>) {
    if (enqueue_strip<Job, Shape{5, 5}>(job, stream)) return true;
  } else {
    if (enqueue_square<5>(job, stream, counts)) return true;
  }
  // That many doubles outgrow the registers.
  if constexpr (has_doubles)
    return false;
  else
    return enqueue_square<7>(job, stream, counts);
}

}  // namespace cuda

template <class Op>
void enqueue(const Stencil<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  if (enqueue_unrolled(job, stream) || PlanarStencil<Op, false>::enqueue(job, stream)) return;
  PlanarStencil<Op, true>::enqueue(job, stream);
}

}  // namespace pixmill

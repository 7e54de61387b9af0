// Chooses a stencil's kernel by its window: unrolled for the common squares, planar tiles for
// any window that fits shared memory, and the plain definition beyond.
#pragma once

#include "cuda/stencil_plain.cuh"
#include "cuda/stencil_planar.cuh"
#include "cuda/stencil_square.cuh"

namespace pixmill {
namespace cuda {

// Whether one of the unrolled kernels took the job.
template <class Op, int... Channels>
bool enqueue_square(const Stencil<Op>& job, cudaStream_t stream,
                    std::integer_sequence<int, Channels...>) {
  return ((SquareStencil<Op, Channels, 3>::enqueue(job, stream) ||
           SquareStencil<Op, Channels, 5>::enqueue(job, stream) ||
           SquareStencil<Op, Channels, 7>::enqueue(job, stream)) ||
          ...);
}

}  // namespace cuda

template <class Op>
void enqueue(const Stencil<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  // Sums of doubles outgrow the registers.
  if constexpr (sizeof(typename Op::Sum) == 4) {
    if (enqueue_square(job, stream, typename Op::ChannelCounts{})) return;
  }
  if (!PlanarStencil<Op>::enqueue(job, stream)) enqueue_plain(job, stream);
}

}  // namespace pixmill

// Chooses a stencil's kernel by its window: unrolled for the common squares, planar tiles for
// any window that fits shared memory, and the plain definition beyond.
#pragma once

#include "cuda/stencil_plain.cuh"
#include "cuda/stencil_planar.cuh"
#include "cuda/stencil_square.cuh"

namespace pixmill {
namespace cuda {

// Whether one of the unrolled kernels took the job.
template <int Channels, class Op>
bool enqueue_square(const Stencil<Op>& job, cudaStream_t stream) {
  return SquareStencil<Op, Channels, 3>::enqueue(job, stream) ||
         SquareStencil<Op, Channels, 5>::enqueue(job, stream) ||
         SquareStencil<Op, Channels, 7>::enqueue(job, stream);
}

}  // namespace cuda

template <class Op>
void enqueue(const Stencil<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  // Doubles and two channels are too rare to repay their compile time.
  if constexpr (sizeof(typename Op::Sum) == 4) {
    if (enqueue_square<1>(job, stream) || enqueue_square<3>(job, stream) ||
        enqueue_square<4>(job, stream)) {
      return;
    }
  }
  if (!PlanarStencil<Op>::enqueue(job, stream)) enqueue_plain(job, stream);
}

}  // namespace pixmill

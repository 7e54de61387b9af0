// Chooses a stencil's kernel by its window: unrolled for the common squares, planar tiles for
// any window that fits shared memory, and the plain definition beyond.
#pragma once

#include "cuda/stencil_plain.cuh"
#include "cuda/stencil_planar.cuh"
#include "cuda/stencil_square.cuh"

namespace pixmill {
namespace cuda {

// Whether one of the unrolled kernels took the job.
template <int Channels, int... Sides, class Op>
bool enqueue_square(const Stencil<Op>& job, cudaStream_t stream) {
  const NppiSize window = job.op.window();
  return job.layout.channels == Channels && window.width == window.height &&
         ((window.width == Sides &&
           (SquareStencil<Op, Channels, Sides>::enqueue(job, stream), true)) ||
          ...);
}

}  // namespace cuda

template <class Op>
void enqueue(const Stencil<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  // Doubles and two channels are too rare to repay their compile time.
  if constexpr (sizeof(typename Op::Sum) == 4) {
    if (enqueue_square<1, 3, 5, 7>(job, stream) || enqueue_square<3, 3, 5, 7>(job, stream) ||
        enqueue_square<4, 3, 5, 7>(job, stream)) {
      return;
    }
  }
  if (!PlanarStencil<Op>::enqueue(job, stream)) enqueue_plain(job, stream);
}

}  // namespace pixmill

// A thread gathers a few pixels of one row. A warp whose windows all lie inside the source skips
// every clamp and test.
#pragma once

#include "gpu/head_start.cuh"
#include "gpu/slabs.cuh"
#include "skeletons/sample/job.hpp"
#include "skeletons/sample/pixel_stores.cuh"
#include "skeletons/sample/tuning.cuh"

namespace pixmill {
namespace cuda {

// An inner window's rows are whole steps from its corner, whose address is worked out once.
template <class Access, class T, int Size, class Weight>
__device__ __forceinline__ auto blend_at(Access access, View<const T> source, NppiPoint last,
                                         Window<Size, Weight> window) {
  if constexpr (is_inner<Access, T>) {
    source.data = access.tap(row_once(source, window.down.first), window.across.first, 0, last.x);
    source = pinned(source);
    window.across.first = window.down.first = 0;
  }
  return blend_window(access, source, last, window.across, window.down);
}

// Writes the pixels of a run from (x, y), in `Planes` planes from `first` on. All the loads come
// before any store, so that they overlap.
template <int Planes, class Access, class Op, int Size, class Weight, int Pixels>
__device__ __forceinline__ void gather(const Op& op, int image, int first, int x, int y,
                                       const Window<Size, Weight> (&windows)[Pixels]) {
  using T = typename Op::Element;
  constexpr int channels = Op::channels;
  Target<Access, T> targets[Planes][Pixels];
  Pixel<T, channels> pixels[Planes][Pixels];
#pragma unroll
  for (int p = 0; p < Planes; ++p) {
    const auto source = frame_once(op.source(image, first + p));
    const auto destination = op.destination(image, first + p);
    const Stores stores{op.keeps_alpha(), starts_packs(destination, op.sampling.area.x)};
    T* out = row_once(destination, y) + x * channels;
#pragma unroll
    for (int n = 0; n < Pixels; ++n) {
      targets[p][n] = {out + n * warp_size * channels, stores};
      pixels[p][n] = blend_at(Access(), source, op.sampling.last, windows[n]);
    }
  }
#pragma unroll
  for (int p = 0; p < Planes; ++p) {
#pragma unroll
    for (int n = 0; n < Pixels; ++n) targets[p][n].store(pixels[p][n]);
  }
}

template <bool Planar, class Access, class Op, class Windows>
__device__ __forceinline__ void gather_in_turn(const Op& op, int image, int x, int y,
                                               const Windows& windows) {
  int plane = 0;
#pragma unroll 1
  do {
    gather<1, Access>(op, image, plane, x, y, windows);
  } while (Planar && ++plane < op.planes());
}

template <class Op, class Filter, bool Planar>
__global__ void PIXMILL_BOUNDS(warp_size* sample_rows, SampleTuning<Op, Filter, Planar>::blocks)
    sample_kernel(Slab slab, const __grid_constant__ HeadStart head, const __grid_constant__ Op op,
                  Filter filter, Box inner) {
  using T = typename Op::Element;
  using Tuning = SampleTuning<Op, Filter, Planar>;
  using Inner = typename Tuning::Inner;
  constexpr int pixels = Tuning::pixels;
  prefetch(head);
  if constexpr (SamplesOneImage<Op>) {
    if (op.x_map().data != nullptr) wait_for_turn();
  } else {
    wait_for_turn();
  }
  const Sampling& sampling = op.sampling;
  const int image = slab.z();
  const int column = blockIdx.x * warp_size * pixels + threadIdx.z * blockDim.x + threadIdx.x;
  const int row = slab.y() * sample_rows + threadIdx.y;
  const PixelRun run{.x = sampling.area.x + column,
                     .y = sampling.area.y + row,
                     .spacing = warp_size,
                     .columns_left = row < sampling.area.height ? sampling.area.width - column : 0};
  PositionFor<T, Filter> positions[pixels];
  op.locate(image, run, positions);

  bool all_inner = run.has(pixels - 1);
#pragma unroll
  for (int n = 0; n < pixels; ++n) all_inner &= inner.holds(positions[n]);
  wait_for_turn();
  if (__all_sync(whole_warp, all_inner) &&
      Inner::suits(op.source(image, 0), op.destination(image, 0))) {
    decltype(window_of(filter, positions[0])) windows[pixels];
#pragma unroll
    for (int n = 0; n < pixels; ++n) windows[n] = window_of(filter, positions[n]);
    if constexpr (Tuning::joins_planes) {
      if (op.planes() == 3) return gather<3, Inner>(op, image, 0, run.x, run.y, windows);
      if (op.planes() == 4) return gather<4, Inner>(op, image, 0, run.x, run.y, windows);
    } else {
      return gather_in_turn<Planar, Inner>(op, image, run.x, run.y, windows);
    }
  }
  const unsigned written = written_pixels(op, image, run, positions);
#pragma unroll
  for (int n = 0; n < pixels; ++n) {
    if ((written >> n & 1) == 0) continue;
    sampling.with_window(filter, positions[n], [&]<class Taken>(const Taken& window) {
      const Taken windows[] = {window};
      gather_in_turn<Planar, AnyAccess<T, Op::channels>>(op, image, run.x_of(n), run.y, windows);
    });
  }
}

// The host does not see a list's images.
template <class Op>
Traffic sample_traffic(const Op& op) {
  Traffic traffic;
  if constexpr (SamplesOneImage<Op>) {
    const auto [left, top, width, height] = op.sampling.area;
    const Index source_width = Index{op.sampling.last.x} + 1;
    const int source_height = op.sampling.last.y + 1;
    traffic.reads(op.x_map(), width, height).reads(op.y_map(), width, height);
    // A small destination may take only a little of its source.
    const bool takes_most = source_width * source_height / 3 <= Index{width} * height;
    for (int p = 0; takes_most && p < op.planes(); ++p)
      traffic.reads(op.source(0, p), source_width * Op::channels, source_height);
    if (op.keeps_alpha()) {
      traffic.reads(op.destination(0, 0).at(Index{left} * Op::channels, top),
                    Index{width} * Op::channels, height);
    }
    for (int p = 0; p < op.planes(); ++p) traffic.writes(op.destination(0, p));
  }
  return traffic;
}

template <bool Planar, class Op, class Filter>
void launch_sample(const Op& op, const Filter& filter, cudaStream_t stream) {
  using Tuning = SampleTuning<Op, Filter, Planar>;
  const NppiSize size{op.sampling.area.width, op.sampling.area.height};
  const dim3 blocks = blocks_over(size, warp_size * Tuning::pixels, sample_rows, op.count());
  // On a slant, a warp of 16 by 2 pixels touches fewer source rows than one of 32 by 1.
  const int halves = op.slant() > steep_slant ? 2 : 1;
  launch_slabs(sample_kernel<Op, Filter, Planar>,
               {blocks, dim3(warp_size / halves, sample_rows, halves)}, stream, sample_traffic(op),
               op, filter, op.sampling.inner(Filter::size, Tuning::Inner::margin));
}

}  // namespace cuda

template <class Op>
void enqueue(const Sample<Op>& job, cudaStream_t stream) {
  const Op& op = job.op;
  with_filter<Op::offers_lanczos>(op.sampling.mode, [&](const auto& filter) {
    if constexpr (Op::may_be_planar) {
      if (op.planes() > 1) return cuda::launch_sample<true>(op, filter, stream);
    }
    cuda::launch_sample<false>(op, filter, stream);
  });
}

}  // namespace pixmill

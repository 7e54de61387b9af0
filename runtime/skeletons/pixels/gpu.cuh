// A thread loads a patch of the source, converts it in registers and stores the destination's.
#pragma once

#include "gpu/head_start.cuh"
#include "skeletons/pixels/job.hpp"
#include "skeletons/pixels/patch.cuh"
#include "skeletons/pixels/tuning.cuh"

namespace pixmill {
namespace cuda {

template <class Op>
__device__ auto& shared_tables() {
  __shared__ decltype(Op::tables) tables;
  return tables;
}

template <int Width, class Op, class From, class To>
__device__ __forceinline__ void convert_patch(const Op& op, Alpha alpha,
                                              const Patch<From, Width>& in, Patch<To, Width>& out) {
  using Signature = SignatureOf<Op>;
  using Input = typename Signature::Input;
  using Output = typename Signature::Output;
  Pixel<Input, Signature::inputs> source[patch_rows][Width];
  Pixel<Output, Signature::outputs> result[patch_rows][Width];
#pragma unroll
  for (int i = 0; i < patch_rows * Width; ++i) {
    const int x = i / patch_rows;
    const int y = i % patch_rows;
    for_constants<Signature::inputs>(
        [&](auto c) { source[y][x][c] = in.template get<c, Input>(x, y); });
    if constexpr (HasTables<Op>) {
      result[y][x] = op(source[y][x], shared_tables<Op>());
    } else {
      result[y][x] = op(source[y][x]);
    }
  }
  for_constants<To::format.channels>([&](auto c) {
    constexpr Samples from = From::format.samples[c];
    constexpr Samples to = To::format.samples[c];
#pragma unroll
    for (int y = 0; y < patch_rows; y += to.down) {
#pragma unroll
      for (int x = 0; x < Width; x += to.across) {
        if constexpr (to.across > 1) {
          out.template set<c>(x, y,
                              subsample(
                                  op, from, to, c, x, y, [&](int i, int j) { return source[j][i]; },
                                  [&](int i, int j) { return result[j][i][c]; }));
        } else if constexpr (c < Signature::outputs) {
          out.template set<c>(x, y, result[y][x][c]);
        } else if constexpr (From::format.channels < 4) {
          if (!To::format.keeps_alpha || alpha.replaces_kept) {
            out.template set<c>(x, y, alpha.as<Output>());
          }
        } else if constexpr (!To::format.keeps_alpha) {
          out.template set<c>(x, y, in.template get<c>(x, y));
        }
      }
    }
  });
}

template <class From, class To, int Width, class Frame>
__device__ __forceinline__ void convert_frame(const Frame& frame, unsigned column) {
  const unsigned x = PatchGrid<Width>::x(column);
  const unsigned y = PatchGrid<Width>::y();
  if (PatchGrid<Width>::misses(x, y, frame.size)) return;
  const Place place{x, static_cast<int>(y), frame.size, frame.chroma_size};
  Patch<From, Width> in;
  Patch<To, Width> out;
  wait_for_turn();
  in.template load<completes_pairs(From::format, To::format)>(frame.from, place);
  if constexpr (To::format.keeps_alpha) {
    if (!frame.alpha.replaces_kept) out.load(frame.to, place);
  }
  convert_patch(frame.op, frame.alpha, in, out);
  out.store(frame.to, place);
}

template <class From, class To, int Width, class Frame>
__global__ void __launch_bounds__(run_threads)
    pixels_kernel(const __grid_constant__ HeadStart head, const __grid_constant__ Frame frame) {
  prefetch(head);
  using Op = decltype(frame.op);
  if constexpr (HasTables<Op>) {
    // A warp reads its parameters one address at a time, so it pays to read few and wide ones.
    static_assert(alignof(decltype(Op::tables)) % sizeof(uint4) == 0);
    const auto* given = reinterpret_cast<const uint4*>(&frame.op.tables);
    auto* copy = reinterpret_cast<uint4*>(&shared_tables<Op>());
    for (int i = Block::rank(); i < sizeof frame.op.tables / sizeof(uint4); i += run_threads)
      copy[i] = given[i];
    Block::sync();
  }
  convert_frame<From, To, Width>(frame, blockIdx.x);
}

template <class From, class To>
[[gnu::noinline]] HeadStart head_start(const PlaneViews<const From>& from, const Format& source,
                                       const PlaneViews<To>& to, const Format& destination,
                                       NppiSize size) {
  Traffic traffic;
  for (int p = 0; p < source.planes; ++p)
    traffic.reads(from.plane[p], source.elements(p, size.width), size.height / source.lead(p).down);
  if (destination.keeps_alpha && destination.planes == 1)
    traffic.reads(to.plane[0], destination.elements(0, size.width), size.height);
  for (int p = 0; p < destination.planes; ++p) traffic.writes(to.plane[p]);
  return traffic;
}

}  // namespace cuda

template <class Op, class From, class To>
void enqueue(const Pixels<Op, From, To>& job, cudaStream_t stream) {
  using namespace cuda;
  constexpr int width = patch_width<From, To>();
  auto frame = job.frame;
  if (frame.size.width == 0 || frame.size.height == 0) return;
  const frames::AsOne stacked(frames::in_launch() > 1 &&
                              frame.stack_frames(From::format, To::format));
  launch_early(
      pixels_kernel<From, To, width, decltype(job.frame)>, PatchGrid<width>::of(frame.size), stream,
      head_start(frame.from, From::format, frame.to, To::format, frame.chroma_size), frame);
}

}  // namespace pixmill

// The images that a block of a resize works on.
#pragma once

#include "gpu/head_start.cuh"
#include "gpu/slabs.cuh"
#include "skeletons/resize/job.hpp"
#include "skeletons/sample/pixel_access.cuh"

namespace pixmill::cuda {

// Only a kernel can read a list's frames.
template <class Op>
concept ResizesList = !requires { Op::takes_frames; };

// The source pixels from the first position to the last.
inline Span sampled_span(const ResizeAxis& axis) {
  const auto pixel = [&](int i) { return clamped(round_down(axis.position(i)), 0, axis.last); };
  return {pixel(0), pixel(axis.count - 1) + 1};
}

// A filter of `taps` rows passes over most of a source that shrinks by more.
template <class Op>
Traffic resize_traffic(const Op& op, float taps) {
  Traffic traffic;
  if constexpr (!ResizesList<Op>) {
    for (int p = 0; p < op.count() && op.row_scale() < taps + 1; ++p) {
      const auto [source, destination, x, y] = op.frame(p);
      const auto [left, right] = sampled_span(x);
      const auto [top, bottom] = sampled_span(y);
      traffic.reads(source.at(Index{left} * Op::channels, top), Index{right - left} * Op::channels,
                    bottom - top);
      if (op.keeps_alpha) traffic.reads(destination, Index{x.count} * Op::channels, y.count);
    }
    for (int p = 0; p < op.count(); ++p) traffic.writes(op.frame(p).destination);
  }
  return traffic;
}

template <class Op>
__device__ auto block_frame(const Op& op, Slab slab) {
  if constexpr (ResizesList<Op>) wait_for_turn();
  auto frame = op.frame(slab.z());
  frame.source = frame_once(frame.source);
  frame.destination = frame_once(frame.destination);
  return frame;
}

}  // namespace pixmill::cuda

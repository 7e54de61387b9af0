// Gather: the op fetches each element's value itself, and says whether it is written at all.
// For what map cannot do: elements that lie apart, masks of whole pixels, and neighbours.
//
// The op is a GatherArea whose `column(x)` gives a function from y to a Gathered<T>.
// With a `list_reads(traffic)`, its images get a head start on the GPU.
#pragma once

#include "core/op_job.hpp"
#include "core/operands.hpp"

namespace pixmill {

template <class T>
struct GatherArea {
  View<T> destination;
  NppiSize size;   // in elements
  int stride = 1;  // between them, in the destination
};

template <class T>
struct Gathered {
  T value;
  bool wanted;
};

template <class Op>
concept GatherOp = requires(const Op& op, int x, int y) {
  op.destination;
  op.size;
  op.stride;
  op.column(x)(y).wanted;
};

template <class Op>
struct Gather : OpJob<Op> {
  static_assert(GatherOp<Op>);
  using OpJob<Op>::OpJob;
};

}  // namespace pixmill

// Each: calls op(i) for every i below op.count(). For chores such as a batch's set-up.
// An op whose items are much work says how many operations in `item_cost()`.
#pragma once

#include "core/op_job.hpp"

namespace pixmill {

template <class Op>
concept EachOp = requires(const Op& op) { op(op.count()); };

template <class Op>
struct Each : OpJob<Op> {
  static_assert(EachOp<Op>);
  using OpJob<Op>::OpJob;
};

}  // namespace pixmill

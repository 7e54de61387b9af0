// Each: calls op(i) for every i below op.count(). For chores such as a batch's set-up.
#pragma once

namespace pixmill {

template <class Op>
struct Each {
  Op op;

  template <class... Operands>
  explicit Each(const Operands&... operands) : op(operands...) {}
};

}  // namespace pixmill

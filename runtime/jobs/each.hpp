// Each: calls op(i) for every i below op.count(). For the small chores round a batch.
#pragma once

namespace pixmill {

template <class Op>
struct Each {
  Op op;

  template <class... Operands>
  explicit Each(const Operands&... operands) : op(operands...) {}
};

}  // namespace pixmill

// The base of each job whose op does all the checking. The job's type then only picks a skeleton.
#pragma once

namespace pixmill {

template <class Op>
struct OpJob {
  Op op;

  template <class... Operands>
  explicit OpJob(const Operands&... operands) : op(operands...) {}
};

}  // namespace pixmill

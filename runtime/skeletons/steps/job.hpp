// Steps: a call that is one or more jobs of the map, gather, pixels and each skeletons.
//
// The op's constructor builds them all, so that a refusal comes before any writing. Its
// `steps(run)` then calls `run` with each in turn, or with an Each and a Map that may run together.
#pragma once

#include "core/op_job.hpp"

namespace pixmill {

struct IgnoreSteps {
  template <class... Jobs>
  void operator()(const Jobs&... /*jobs*/) const {}
};

template <class Op>
concept StepsOp = requires(const Op& op) { op.steps(IgnoreSteps{}); };

template <class Op>
struct Steps : OpJob<Op> {
  static_assert(StepsOp<Op>);
  using OpJob<Op>::OpJob;
};

}  // namespace pixmill

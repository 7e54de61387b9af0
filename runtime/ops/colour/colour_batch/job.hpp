// Pixels for many images, in one launch.
//
// The images are listed in the back end's memory, so the host cannot check them. The op is a list,
// built from the call's arguments: it has a `count`, a rule for `odd_sizes`, and `frame(i, size)`.
#pragma once

#include "core/batch.hpp"
#include "skeletons/pixels/job.hpp"

namespace pixmill {

template <class List, class From, class To>
struct ColourBatchJob {
  List list;
  FittedRoi roi;

  template <class... Operands>
  explicit ColourBatchJob(const Roi& given, const Operands&... operands)
      : list(operands...), roi(given, list.odd_sizes, From::format, To::format) {}

  void warn() const { roi.warn(); }
};

}  // namespace pixmill

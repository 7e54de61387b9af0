// Pixels for many images, in one launch.
//
// The images are listed in the back end's memory, so the host cannot check them. The op is a list,
// built from the call's arguments: it has a `count`, a rule for `odd_sizes`, and `frame(i, size)`.
#pragma once

#include "skeletons/pixels/job.hpp"

namespace pixmill {

inline int batch_size(Value<int> count) {
  if (count.value < 1)
    fail(NPP_BAD_ARGUMENT_ERROR, "%s = %d is not positive", count.name, count.value);
  return count.value;
}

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

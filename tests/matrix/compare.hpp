// Judges what a call wrote.
#pragma once

#include <gtest/gtest.h>

#include "harness/case.hpp"

namespace harness {

// Exact means the same value and, for a zero, the same sign. Any NaN equals any other.
class Judge {
 public:
  Judge(const Array& array, Tolerance tolerance);
  bool accepts(long double actual, long double expected) const;

 private:
  double allowed_;
  double share_;  // of the expected number itself
};

testing::AssertionResult same_results(const Case& actual, const Case& expected,
                                      Tolerance tolerance = {});

}  // namespace harness

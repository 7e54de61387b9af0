// Judges what a call wrote.
#pragma once

#include <gtest/gtest.h>

#include "harness/case.hpp"

namespace harness {

// Exact means the same value and, for a zero, the same sign. Any NaN equals any other.
class Judge {
 public:
  Judge(const Array& array, Tolerance tolerance);
  bool accepts(double actual, double expected) const;

 private:
  double allowed_;
};

testing::AssertionResult same_results(const Case& actual, const Case& expected,
                                      Tolerance tolerance = {});

}  // namespace harness

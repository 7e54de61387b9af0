#pragma once

#include <utility>

#include "core/rounding.hpp"
#include "ops/affine.hpp"
#include "ops/aperture.hpp"
#include "ops/median.hpp"

namespace pixmill {

template <class T>
struct Square {
  PIXMILL_SHARED T operator()(T value) const { return saturate<T>(int{value} * value); }
};

struct Rise {
  using Source = Npp16s;
  using Result = Npp16s;
  using Sum = float;
  using ChannelCounts = std::integer_sequence<int, 1>;
  static constexpr bool has_rows_and_columns = false;

  PIXMILL_SHARED NppiSize window() const { return {3, 1}; }
  NppiPoint reach() const { return {-1, 0}; }
  PIXMILL_SHARED bool skips(int /*index*/) const { return false; }

  template <class S>
  PIXMILL_SHARED S weight(int index) const {
    return static_cast<S>(index - 1);
  }

  template <class Team, class Body>
  PIXMILL_SHARED void with_sum_type(Team /*team*/, Body body) const {
    body(Sum{});
  }

  PIXMILL_SHARED Sum level(Sum sum) const { return sum; }
};

template <class T>
struct UpperMedian : Median<T> {
  PIXMILL_SHARED static T between(T /*lower*/, T upper) { return upper; }
};

}  // namespace pixmill

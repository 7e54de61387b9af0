// One or two summed-area tables of an 8u image. The op holds a SummedArea for each.
#pragma once

#include "core/operands.hpp"
#include "core/rounding.hpp"
#include "core/status.hpp"

namespace pixmill {

template <class Area>
struct ScanTable {
  View<typename Area::Result> view;
  Area area;

  ScanTable(const Roi& roi, const Image<typename Area::Result>& to, Area area)
      : view(to.view(Index{roi.size.width} + 1, saturate<int>(Index{roi.size.height} + 1))),
        area(area) {
    // The GPU parks each column's sum in the table's own cells, which must hold it.
    constexpr int most_rows = 1 << 24;
    if (sizeof(typename Area::Sum) > sizeof(typename Area::Result) && roi.size.height > most_rows) {
      fail(NPP_SIZE_ERROR, "%s has %d rows, and a 32f table takes %d", roi.name, roi.size.height,
           most_rows);
    }
  }
};

template <class Op>
struct IntegralJob {
  static constexpr bool takes_frames = true;

  static constexpr int tables = 1;
  View<const Npp8u> source;
  NppiSize size;
  ScanTable<decltype(Op::first)> first;

  template <class Out>
  IntegralJob(const Roi& roi, const Image<const Npp8u>& from, const Image<Out>& to,
              Value<Out> initial)
      : source(from.view(roi.size.width)), size(roi.size), first(roi, to, Op(initial).first) {}

  template <class Body>
  PIXMILL_SHARED void with_table(int /*index*/, Body body) const {
    body(first);
  }
};

template <class Op>
  requires requires { Op::second; }
struct IntegralJob<Op> {
  static constexpr bool takes_frames = true;

  static constexpr int tables = 2;
  View<const Npp8u> source;
  NppiSize size;
  ScanTable<decltype(Op::first)> first;
  ScanTable<decltype(Op::second)> second;

  template <class A, class B>
  IntegralJob(const Roi& roi, const Image<const Npp8u>& from, const Image<A>& to_a,
              const Image<B>& to_b, Value<A> initial_a, Value<B> initial_b)
      : source(from.view(roi.size.width)),
        size(roi.size),
        first(roi, to_a, Op(initial_a, initial_b).first),
        second(roi, to_b, Op(initial_a, initial_b).second) {}

  template <class Body>
  PIXMILL_SHARED void with_table(int index, Body body) const {
    index == 0 ? body(first) : body(second);
  }
};

}  // namespace pixmill

// Extrema, and the sums of small integers, are exact, so they need not keep the GPU's order.
#pragma once

#include <array>
#include <mutex>

#include "cpu/parallel.hpp"
#include "cpu/prefetch.hpp"
#include "skeletons/reduce/job.hpp"

namespace pixmill::cpu {

template <class Op>
concept TakesAnyOrder = reduction::OrderFree<Op> || Op::is_exact;

template <class T>
const T* elements_of(const reduction::Sweep& sweep, int source, int y) {
  return reinterpret_cast<const T*>(sweep.sources[source].row(y));
}

// Elements this far apart share a channel, however many there are.
inline constexpr int column_spacing = 192;

// A run for the op's add(), with no mask and no end to test for.
template <class Op, int Length>
struct SpacedRun {
  const typename Op::First* first;
  const typename Op::Second* second;
  Index spacing = column_spacing;  // With this, neighbouring runs vectorise.

  template <class Visit>
  void each(Visit visit) const {
    for (int k = 0; k < Length; ++k) {
      if constexpr (Op::sources == 1) {
        visit(k, first[k * spacing]);
      } else {
        visit(k, first[k * spacing], second[k * spacing]);
      }
    }
  }
};

template <class Op>
using States = reduction::Tallies<typename Op::State, Op::states>;

template <class Op>
using Columns = std::array<typename Reduce<Op>::Tally, column_spacing>;

// Whether the rows lie end to end, and so can be taken as one, which has only one slow end.
template <class Op>
bool is_one_row(const reduction::Sweep& sweep) {
  const Index width = sweep.width;
  return width % sweep.pixel == 0 &&
         sweep.sources[0].step == width * Index{sizeof(typename Op::First)} &&
         (Op::sources == 1 || sweep.sources[1].step == width * Index{sizeof(typename Op::Second)});
}

// `width` elements from the start of row `y`.
template <class Op>
void add_run(const Op& op, const reduction::Sweep& sweep, int y, Index width,
             Columns<Op>& columns) {
  // The longest run that an op's sums have room for.
  constexpr int length = Op::chunk_elements / Op::used_slots;
  const auto* first = elements_of<typename Op::First>(sweep, 0, y);
  const auto* second = elements_of<typename Op::Second>(sweep, Op::sources - 1, y);
  Index x = 0;
  for (; width - x >= length * column_spacing; x += length * column_spacing) {
    // The CPU does not foresee these strides.
    prefetch_run(first + x + 2 * length * column_spacing, length * column_spacing);
    if (Op::sources > 1)
      prefetch_run(second + x + 2 * length * column_spacing, length * column_spacing);
    for (int i = 0; i < column_spacing; ++i)
      op.add(columns[i], SpacedRun<Op, length>{first + x + i, second + x + i});
  }
  for (int count = 0; x < width; x += count) {
    count = static_cast<int>(lesser<Index>(column_spacing, width - x));
    for (int i = 0; i < count; ++i)
      op.add(columns[i], SpacedRun<Op, 1>{first + x + i, second + x + i});
  }
}

template <class Op>
void merge_columns(const reduction::Sweep& sweep, const Columns<Op>& columns, States<Op>& states) {
  const int slots = sweep.pixel == 3 ? 3 : reduction::slots;
#pragma GCC unroll 1
  for (int i = 0; i < column_spacing; ++i) {
    if (sweep.uses(i % slots))
      states.of[i % slots % Op::states].merge(static_cast<typename Op::State>(columns[i]));
  }
}

template <class Op>
void reduce_in_any_order(const Reduce<Op>& job) {
  States<Op> totals;
  std::mutex merging;
  const auto add_rows = [&](int begin, int end) {
    Columns<Op> gathered;
    vectorised(end, [&](int /*begin*/, int /*end*/) {
      Columns<Op> columns{};  // Local, so that the compiler knows that no source overlaps it.
      const int rows = is_one_row<Op>(job.sweep) ? end - begin : 1;
      for (int y = begin; y < end; y += rows) {
        const Index width =
            Index{rows - 1} * job.sweep.width + job.sweep.remaining({0, y + rows - 1});
        add_run(job.op, job.sweep, y, width, columns);
      }
      gathered = columns;
    });
    const std::lock_guard lock(merging);
    merge_columns<Op>(job.sweep, gathered, totals);
  };
  for_plain_ranges(job.sweep.height, job.sweep.width / 4, add_rows, Ranges::several_each);
  totals.merge_slots(job.sweep.channels);
  for (int c = 0; c < job.sweep.channels; ++c) job.op.finish(totals.of[c], c, job.sweep);
}

}  // namespace pixmill::cpu

// The GPU's lanes, a part at a time and in step, merged in the same tree.
#pragma once

#include <array>
#include <functional>

#include "cpu/parallel.hpp"
#include "skeletons/reduce/any_order.hpp"
#include "skeletons/reduce/job.hpp"

namespace pixmill {
namespace cpu {

template <class Op>
struct SlotRun {
  static constexpr int length = Op::chunk_elements / Op::used_slots;

  const reduction::Sweep& sweep;
  reduction::Chunk chunk;
  int slot;

  reduction::Position position(int k) const {
    return sweep.position(chunk, Op::chunk_elements, slot + k * Op::used_slots);
  }

  template <class Visit>
  void each(Visit visit) const {
    const int stride = sweep.pixel == 3 ? 3 : Op::used_slots;
    const int start = chunk.column * sweep.chunk;
    const int count = lesser(sweep.remaining(chunk), sweep.chunk);
    const auto* first = elements_of<typename Op::First>(sweep, 0, chunk.row) + start;
    const Npp8u* mask = sweep.mask.data != nullptr ? sweep.mask.row(chunk.row) : nullptr;
#pragma GCC unroll 1
    for (int k = 0, i = slot; i < count; ++k, i += stride) {
      if (mask != nullptr && mask[sweep.pixel == 3 ? (start + i) / 3 : start + i] == 0) continue;
      if constexpr (Op::sources == 1) {
        visit(k, first[i]);
      } else {
        visit(k, first[i], elements_of<typename Op::Second>(sweep, 1, chunk.row)[start + i]);
      }
    }
  }
};

// The same of a whole chunk without a mask, whose loop has no test.
template <class Op>
struct WholeRun : SpacedRun<Op, SlotRun<Op>::length> {
  static constexpr int length = SlotRun<Op>::length;

  reduction::Chunk chunk;
  int slot;

  reduction::Position position(int k) const {
    return reduction::Sweep::position(chunk, Op::chunk_elements, slot + k * Op::used_slots);
  }
};

template <class State, std::size_t Count>
[[gnu::noinline]] State merge_pairwise(std::array<State, Count>& states) {
#pragma GCC unroll 1
  for (std::size_t half = Count / 2; half > 0; half /= 2) {
#pragma GCC unroll 1
    for (std::size_t i = 0; i < half; ++i) states[i].merge(states[i + half]);
  }
  return states[0];
}

// Calls `visit(lane, chunk, count)` for each stretch of a row that neighbouring lanes of a part
// take. It may pass the row's end. The lanes take turns, so that memory is read in its own order.
[[gnu::noinline]] inline void walk_part(
    const reduction::Sweep& sweep, int part,
    const std::function<void(int, reduction::Chunk, int)>& visit) {
  for (int left = 0; left < sweep.columns; left += sweep.across) {
    for (Index top = 0; top < sweep.height; top += sweep.down) {
      for (int lane = 0, count = 0; lane < reduction::lanes; lane += count) {
        const reduction::Chunk first = sweep.first_chunk(part * reduction::lanes + lane);
        if (first.row >= lesser<Index>(sweep.down, sweep.height - top)) break;
        count = lesser(reduction::lanes - lane, sweep.across - first.column);
        visit(lane, {left + first.column, static_cast<int>(top + first.row)}, count);
      }
    }
  }
}

// What depends only on the kind of state, so that the ops with that kind share it.
template <class State, class Tally, int Count>
struct MergeTree {
  using Tallies = reduction::Tallies<Tally, Count>;

  const reduction::Sweep& sweep;
  const void* op;
  void (*add_chunk)(const void* op, const reduction::Sweep&, reduction::Chunk, Tallies&);
  // Null for an op that comes here only with a mask.
  void (*add_whole_chunks)(const void* op, const reduction::Sweep&, reduction::Chunk, int count,
                           Tallies*);

  // A state for each channel.
  [[gnu::noinline]] std::array<State, Count> totals() const {
    std::array<State, Count> totals;
    const auto merge_parts = [&](int begin, int end) {
      for (int part = begin; part < end; ++part) merge_part(part, totals);
    };
    for_plain_ranges(sweep.parts, 4 * sweep.count * sweep.pixel / sweep.parts, merge_parts);
    if (sweep.parts == 1) return totals;
#pragma GCC unroll 1
    for (int c = 0; c < sweep.channels; ++c) {
      std::array<State, reduction::lanes_in_group> of_lanes;
      for (int part = 0; part < sweep.parts; ++part)
        of_lanes[part % of_lanes.size()].merge(sweep.partial<State>(c, part));
      totals[c] = merge_pairwise(of_lanes);
    }
    return totals;
  }

 private:
  void add_stretch(reduction::Chunk first, int count, Tallies* tallies) const {
    const int elements = first.column < sweep.columns ? greater(sweep.remaining(first), 0) : 0;
    const bool are_plain = add_whole_chunks != nullptr && sweep.mask.data == nullptr;
    const int whole = are_plain ? lesser(count, elements / sweep.chunk) : 0;
    if (whole > 0) add_whole_chunks(op, sweep, first, whole, tallies);
    for (int i = whole; i < count && i < divide_up<Index>(elements, sweep.chunk); ++i)
      add_chunk(op, sweep, {first.column + i, first.row}, tallies[i]);
  }

  // Into scratch or, if it is the only part, into the totals.
  void merge_part(int part, std::array<State, Count>& totals) const {
    using namespace reduction;
    std::array<Tallies, lanes> tallies;
    const auto add = [&](int lane, Chunk first, int count) {
      add_stretch(first, count, &tallies[lane]);
    };
    walk_part(sweep, part, std::ref(add));
    for (Tallies& lane : tallies) lane.merge_slots(sweep.channels);
#pragma GCC unroll 1
    for (int c = 0; c < sweep.channels; ++c) {
      std::array<State, groups> of_groups;
      for (auto lane = tallies.begin(); State& group : of_groups) {
        std::array<Tally, lanes_in_group> of_lanes;
        for (Tally& tally : of_lanes) tally = lane++->of[c];
        group = static_cast<State>(merge_pairwise(of_lanes));
      }
      (sweep.parts == 1 ? totals[c] : sweep.partial<State>(c, part)) = merge_pairwise(of_groups);
    }
  }
};

template <class Op>
void add_chunk(const void* op, const reduction::Sweep& sweep, reduction::Chunk chunk,
               typename Reduce<Op>::Tallies& tallies) {
#pragma GCC unroll 1
  for (int slot = 0; slot < Op::used_slots; ++slot) {
    if (!sweep.uses(slot)) continue;
    static_cast<const Op*>(op)->add(tallies.of[slot % Op::states], SlotRun<Op>{sweep, chunk, slot});
  }
}

// A slot at a time, so that a chunk's work does not wait for that of the one before.
template <class Op>
void add_whole_chunks(const void* op, const reduction::Sweep& sweep, reduction::Chunk first,
                      int count, typename Reduce<Op>::Tallies* tallies) {
  const auto add = [=, &sweep](int /*begin*/, int /*end*/) {
    const Index chunk = sweep.chunk, stride = sweep.pixel == 3 ? 3 : Op::used_slots;
    const auto* as = elements_of<typename Op::First>(sweep, 0, first.row);
    const auto* bs = elements_of<typename Op::Second>(sweep, Op::sources - 1, first.row);
#pragma GCC unroll 1
    for (int slot = 0; slot < Op::used_slots; ++slot) {
      for (int i = 0, end = sweep.uses(slot) ? count : 0; i < end; ++i) {
        const reduction::Chunk at{first.column + i, first.row};
        const Index x = at.column * chunk + slot;
        static_cast<const Op*>(op)->add(tallies[i].of[slot % Op::states],
                                        WholeRun<Op>{{as + x, bs + x, stride}, at, slot});
      }
    }
  };
  widest_range<decltype(add)>()(&add, 0, 1);
}

}  // namespace cpu

template <class Op>
[[gnu::noinline]] void run_on_cpu(const Reduce<Op>& job) {
  using Tree = cpu::MergeTree<typename Op::State, typename Reduce<Op>::Tally, Op::states>;
  reduction::Sweep sweep = job.sweep;
  if (Op::merges_in_any_order) sweep.limit_parts(cpu::thread_count());
  Tree tree{sweep, &job.op, cpu::add_chunk<Op>, nullptr};
  if constexpr (cpu::TakesAnyOrder<Op>) {
    if (job.sweep.mask.data == nullptr) return cpu::reduce_in_any_order(job);
  } else {
    tree.add_whole_chunks = cpu::add_whole_chunks<Op>;
  }
  const auto totals = tree.totals();
#pragma GCC unroll 1
  for (int c = 0; c < job.sweep.channels; ++c) job.op.finish(totals[c], c, job.sweep);
}

}  // namespace pixmill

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
    const auto* first = from<typename Op::First>(0) + start;
    const Npp8u* mask = sweep.mask.data != nullptr ? sweep.mask.row(chunk.row) : nullptr;
#pragma GCC unroll 1
    for (int k = 0, i = slot; i < count; ++k, i += stride) {
      if (mask != nullptr && mask[sweep.pixel == 3 ? (start + i) / 3 : start + i] == 0) continue;
      if constexpr (Op::sources == 1) {
        visit(k, first[i]);
      } else {
        visit(k, first[i], from<typename Op::Second>(1)[start + i]);
      }
    }
  }

 private:
  template <class T>
  const T* from(int source) const {
    return reinterpret_cast<const T*>(sweep.sources[source].row(chunk.row));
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

// Calls `visit(lane, chunk)` for each chunk of each of a part's lanes. The lanes take turns, so
// that memory is read in its own order.
[[gnu::noinline]] inline void walk_part(const reduction::Sweep& sweep, int part,
                                        const std::function<void(int, reduction::Chunk)>& visit) {
  std::array<reduction::Chunk, reduction::lanes> firsts;
  int lanes = 0;
  for (; lanes < reduction::lanes; ++lanes) {
    firsts[lanes] = sweep.first_chunk(part * reduction::lanes + lanes);
    if (firsts[lanes].row >= lesser(sweep.down, sweep.height)) break;
  }
  for (int left = 0; left < sweep.columns; left += sweep.across) {
    for (Index top = 0; top < sweep.height; top += sweep.down) {
      for (int lane = 0; lane < lanes; ++lane) {
        const int x = left + firsts[lane].column;
        const Index y = top + firsts[lane].row;
        if (x < sweep.columns && y < sweep.rows_in(x)) visit(lane, {x, static_cast<int>(y)});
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
  // Into scratch or, if it is the only part, into the totals.
  void merge_part(int part, std::array<State, Count>& totals) const {
    using namespace reduction;
    std::array<Tallies, lanes> tallies;
    const auto add = [&](int lane, Chunk chunk) { add_chunk(op, sweep, chunk, tallies[lane]); };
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

}  // namespace cpu

template <class Op>
[[gnu::noinline]] void run_on_cpu(const Reduce<Op>& job) {
  if constexpr (cpu::TakesAnyOrder<Op>) {
    if (job.sweep.mask.data == nullptr) return cpu::reduce_in_any_order(job);
  }
  using Tree = cpu::MergeTree<typename Op::State, typename Reduce<Op>::Tally, Op::states>;
  const auto totals = Tree{job.sweep, &job.op, cpu::add_chunk<Op>}.totals();
#pragma GCC unroll 1
  for (int c = 0; c < job.sweep.channels; ++c) job.op.finish(totals[c], c, job.sweep);
}

}  // namespace pixmill

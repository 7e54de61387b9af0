// Reduce: a few numbers from all the pixels of one or two images or signals, under any mask.
//
// An op derives from Reads, is constructed from the Request, and has:
//   State                        which starts as "nothing yet", and can `merge` another; with a
//                                state for each slot, to the same bits either way round
//   Tally                        optionally: a narrower State that is enough for a group of lanes
//   add(tally, run)              takes in a run: one slot of a chunk (skeletons/reduce/sweep.hpp)
//   finish(state, channel, sweep)  writes a channel's results
// `run.each(visit)` calls `visit(k, a)` or `visit(k, a, b)` for the run's k-th values, unless they
// are masked or past the row's end. A run also has `length`, `slot` and `position(k)`.
//
// Channels, masks and the finishing step are data, so an op has one kernel for each depth.
#pragma once

#include "skeletons/reduce/sweep.hpp"

namespace pixmill {
namespace reduction {

// NPP has masked reductions for these depths alone.
template <class T>
concept Maskable = sizeof(T) == 1 || std::same_as<T, Npp16u> || std::same_as<T, float>;

// The element of each source, and defaults that an op may hide with its own.
template <class... T>
struct Reads {
  static constexpr int sources = sizeof...(T);
  using First = std::tuple_element_t<0, std::tuple<T...>>;
  using Second = std::tuple_element_t<sources - 1, std::tuple<T...>>;

  static constexpr int chunk_elements = chunk_bytes / greater(sizeof(First), sizeof(Second));
  static constexpr int used_slots = lesser(slots, chunk_elements);
  // Whether the kernel has code for three channels, and for a mask.
  static constexpr bool reads_pixels = sizeof(Second) <= 4 && !IsComplex<Second>;
  static constexpr bool takes_mask = false;
  // With one, the op gives one channel's results, whatever the number of slots.
  static constexpr int states = IsComplex<Second> ? 1 : slots;
  // Whether zeros change nothing, and so may stand in for masked pixels.
  static constexpr bool ignores_zeros = false;
  // Whether any order gives the same bits, for an op that uses no position.
  static constexpr bool is_exact = false;
  // Whether any order does, positions or none. Only such an op is fused with other calls.
  static constexpr bool merges_in_any_order = false;
  // The bytes that NPP's scratch has for each block of a signal, at least, if the state is large.
  static constexpr int scratch_for_block = 4;
};

// Sums and peaks of small integers are exact, so any order gives the same bits.
template <class Op>
concept OrderFree = Op::ignores_zeros && sizeof(typename Op::First) <= 2 &&
                    sizeof(typename Op::Second) <= 2 && std::integral<decltype(Op::Tally::value)>;

template <class Op>
struct TallyOf {
  using Type = typename Op::State;
};
template <class Op>
  requires requires { typename Op::Tally; }
struct TallyOf<Op> {
  using Type = typename Op::Tally;
};

// A lane's: one for each slot, and later for each channel.
template <class Tally, int Count>
struct Tallies {
  Tally of[Count]{};

  PIXMILL_SHARED void merge_slots([[maybe_unused]] int channels) {
    if constexpr (Count == slots) {
      if (channels <= 2) of[0].merge(of[2]), of[1].merge(of[3]);
      if (channels == 1) of[0].merge(of[1]);
    }
  }
};

}  // namespace reduction

template <class Op>
concept ReduceOp =
    std::constructible_from<Op, reduction::Request&> && requires(typename Op::State state) {
      Op::chunk_elements;  // as Reads gives it
      state.merge(state);
    };

template <class Op>
struct Reduce {
  static_assert(ReduceOp<Op>);
  using State = typename Op::State;
  using Tally = typename reduction::TallyOf<Op>::Type;
  using Tallies = reduction::Tallies<Tally, Op::states>;

  Op op;
  reduction::Sweep sweep;

  template <class... Operands>
  explicit Reduce(const Operands&... operands) : Reduce(reduction::Request(operands...)) {}

  static std::size_t scratch_bytes(NppiSize roi) {
    return reduction::scratch_bytes(roi, sizeof(State));
  }
  static std::size_t scratch_bytes(std::size_t length) {
    return reduction::scratch_bytes(length, sizeof(State), Op::scratch_for_block);
  }

 private:
  // The op may change the request before the sweep is planned.
  [[gnu::noinline]] explicit Reduce(reduction::Request&& request)
      : op(request),
        sweep(request, {Op::sources,
                        {sizeof(typename Op::First), sizeof(typename Op::Second)},
                        Op::chunk_elements,
                        sizeof(State),
                        alignof(State),
                        Op::scratch_for_block,
                        reduction::OrderFree<Op>}) {
    if (sweep.mask.data != nullptr && !Op::takes_mask)
      fail(NPP_NOT_IMPLEMENTED_ERROR, "this reduction takes no mask");
  }
};

}  // namespace pixmill

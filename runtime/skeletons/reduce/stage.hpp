// A reduction as a stage of a fused kernel, if any order of its pixels gives the same bits.
#pragma once

#include "core/recorder.hpp"
#include "skeletons/reduce/job.hpp"

namespace pixmill::fusion {

template <class Op>
struct ReduceStage {
  using State = typename Op::State;

  Op op;
  reduction::Sweep sweep;

  // A pixel has `Elements`, and `Slots` of them count apart: all, or 1 where channels are pooled.
  template <int Pixels, int Elements, int Slots, int UsedSlots, int HasMask>
  struct Running {
    const ReduceStage& stage;
    typename Reduce<Op>::Tallies tallies{};

    static constexpr int in_slot = Pixels * Elements / Slots;
    // No longer than the op's sums have room for.
    static constexpr int run_length = lesser(in_slot, Op::chunk_elements / Op::used_slots);

    template <class First, class Second, class Mask>
    struct Run {
      static constexpr int length = run_length;
      const First& first;
      const Second& second;
      const Mask& mask;
      Place at;
      int slot;
      int start;

      PIXMILL_SHARED reduction::Position position(int k) const {
        const int element = (at.x + start + k) * (Slots == 1 ? 1 : reduction::slots) + slot;
        return reduction::Sweep::position({0, at.y}, 0, element);
      }

      template <class Visit>
      PIXMILL_SHARED void each(Visit visit) const {
        PIXMILL_UNROLLED
        for (int k = 0; k < length; ++k) {
          const int i = (start + k) * Slots + slot;
          if (start + k >= in_slot || i / Elements >= at.owned) continue;
          if (HasMask != 0 && mask.bits[i / Elements] == 0) continue;
          const auto value = first.template get<typename Op::First>(i);
          if constexpr (Op::sources == 1) {
            visit(k, value);
          } else {
            visit(k, value, second.template get<typename Op::Second>(i));
          }
        }
      }
    };

    template <class... Segments>
    PIXMILL_SHARED void operator()(Place at, const Segments&... segments) {
      if (at.owned == 0) return;
      add(at, nth<0>(segments...), nth<Op::sources - 1>(segments...),
          nth<sizeof...(Segments) - 1>(segments...));
    }

    template <class First, class Second, class Mask>
    PIXMILL_SHARED void add(Place at, const First& first, const Second& second, const Mask& mask) {
      PIXMILL_UNROLLED
      for (int slot = 0; slot < Slots; ++slot) {
        PIXMILL_UNROLLED
        for (int start = 0; start < in_slot; start += run_length) {
          if ((UsedSlots >> slot & 1) == 0) continue;
          stage.op.add(tallies.of[slot % Op::states],
                       Run<First, Second, Mask>{first, second, mask, at, slot, start});
        }
      }
    }

    template <int Channels>
    PIXMILL_SHARED Pixel<State, Channels> states() {
      tallies.merge_slots(Channels);
      Pixel<State, Channels> all;
      for (int c = 0; c < Channels; ++c) all[c] = static_cast<State>(tallies.of[c]);
      return all;
    }
  };

  template <int... Constants, class Block>
  PIXMILL_SHARED auto start(Block /*block*/) const {
    return Running<Constants...>{*this};
  }

  PIXMILL_SHARED void finish(const State& state, int channel) const {
    op.finish(state, channel, sweep);
  }
};

#ifndef __CUDACC__
template <class Op>
  requires(Op::merges_in_any_order && !IsComplex<typename Op::Second> &&
           fit_segments<typename Op::First, typename Op::Second>)
void describe(const Reduce<Op>& job, Recorder& recorder) {
  const NppiSize size = recorder.roi;
  const reduction::Sweep& sweep = job.sweep;
  if (size.width == 0) return recorder.decline("it works on signals");
  const int elements = sweep.width / size.width;
  const bool has_mask = sweep.mask.data != nullptr;
  recorder.add_stage(ReduceStage<Op>{job.op, sweep}, size, 4 * elements,
                     {elements, sweep.pixel, static_cast<int>(sweep.used_slots), has_mask});
  recorder.read({sweep.sources[0].template as<const typename Op::First>(), size, elements});
  if (Op::sources == 2)
    recorder.read({sweep.sources[1].template as<const typename Op::Second>(), size, elements});
  if (has_mask) recorder.read({sweep.mask, size, 1});
  constexpr int state_bytes = sizeof(typename Op::State);
  recorder.measure({state_bytes, sweep.channels, sweep.partials,
                    sweep.partials ? reduction::scratch_bytes(size, state_bytes) -
                                         alignof(typename Op::State) + 1
                                   : 0});
}
#endif

}  // namespace pixmill::fusion

// A small stencil as a stage of a fused kernel.
#pragma once

#include "core/recorder.hpp"
#include "skeletons/stencil/job.hpp"

namespace pixmill::fusion {

// The sum for each of a segment's elements, in row order. `Gaps` has a bit for each tap to skip.
template <class Number, Npp64u Gaps, class Window, class Weight>
PIXMILL_SHARED auto weighted_sums(const Window& window, Weight weight) {
  Pixel<Number, Window::elements> sums{};
  PIXMILL_UNROLLED
  for (int tap = 0; tap < Window::width * Window::height; ++tap) {
    if ((Gaps >> tap & 1) != 0) continue;
    const Number factor = weight(tap);
    const auto& row = window.row(tap / Window::width);
    PIXMILL_UNROLLED
    for (int i = 0; i < Window::elements; ++i) {
      const auto value = static_cast<Number>(row[i + tap % Window::width * Window::channels]);
      sums[i] = multiply_add(value, factor, sums[i]);
    }
  }
  return sums;
}

template <class Op, class Sums, class Out>
PIXMILL_SHARED void put_levels(const Op& op, const Sums& sums, Out& out) {
  PIXMILL_UNROLLED
  for (int i = 0; i < Out::count; ++i) out.set(i, truncate<typename Op::Result>(op.level(sums[i])));
}

template <class Op>
struct StencilStage {
  using Sum = typename Op::Sum;
  static constexpr int most_taps = 49;

  Op op;

  template <int Pixels, int Taps, int LowGaps, int HighGaps, int ChoosesSum, class Block>
  PIXMILL_SHARED auto start(Block /*block*/) const {
    constexpr Npp64u gaps = Npp64u{HighGaps} << 31 | LowGaps;
    Pixel<Sum, Taps> weights;
    PIXMILL_UNROLLED
    for (int tap = 0; tap < Taps; ++tap) weights[tap] = op.template weight<Sum>(tap);
    int integer_bytes = 0;
    if constexpr (ChoosesSum != 0) {
      op.with_sum_type(Alone{}, [&]<class Chosen>(Chosen) {
        integer_bytes = std::same_as<Chosen, Sum> ? 0 : sizeof(Chosen);
      });
    }
    return [=, this](Place /*at*/, const auto& window, auto& out) {
      if constexpr (ChoosesSum != 0) {
        if (integer_bytes == sizeof(int)) return this->template exactly<int, gaps>(window, out);
        if (integer_bytes != 0) return this->template exactly<Npp64s, gaps>(window, out);
      }
      put_levels(op, weighted_sums<Sum, gaps>(window, [&](int tap) { return weights[tap]; }), out);
    };
  }

 private:
  template <class Integer, Npp64u Gaps, class Window, class Out>
  PIXMILL_SHARED void exactly(const Window& window, Out& out) const {
    const auto weight = [this](int tap) { return op.template weight<Integer>(tap); };
    put_levels(op, weighted_sums<Integer, Gaps>(window, weight), out);
  }
};

// A fixed filter's small taps belong to its function, and so are compiled in. Narrow integers then
// need no floats: either sum is exact.
template <class Op>
struct FixedStencilStage {
  using Source = typename Op::Source;
  using Result = typename Op::Result;
  using Number =
      std::conditional_t<std::integral<Source> && sizeof(Source) <= 2, int, typename Op::Sum>;

  Op op;

  template <int Pixels, int KeepsSums, int... Taps, class Block>
  PIXMILL_SHARED auto start(Block /*block*/) const {
    return [this](Place /*at*/, const auto& window, auto& out) {
      const auto sums = weighted_sums<Number, gaps<Taps...>()>(window, [](int tap) {
        constexpr int taps[] = {Taps...};
        return static_cast<Number>(taps[tap]);
      });
      if constexpr (KeepsSums != 0 && std::integral<Number> && std::integral<Result>) {
        constexpr int most = ((Taps < 0 ? -Taps : Taps) + ...) << 8 * sizeof(Source);
        constexpr bool fits = -most >= lowest<Result> && most <= highest<Result>;
        PIXMILL_UNROLLED
        for (int i = 0; i < out.count; ++i)
          out.set(i, fits ? as_known_to_fit<Result>(sums[i]) : saturate<Result>(sums[i]));
      } else {
        put_levels(op, sums, out);
      }
    };
  }

 private:
  template <int... Taps>
  PIXMILL_SHARED static constexpr Npp64u gaps() {
    Npp64u bits = 0;
    int tap = 0;
    ((bits |= Npp64u{Taps == 0} << tap++), ...);
    return bits;
  }
};

#ifndef __CUDACC__
// For a job whose source counts from the aperture's corner, as footprint_of() leaves it.
template <class Entered, class T>
void read_footprint(Recorder& recorder, const Bordered<T>& source, Aperture aperture, NppiSize size,
                    Rows rows) {
  const auto [x, y] = aperture.corner;
  const auto moved = [](Span span, int by) {
    return Span{saturate<int>(Index{span.begin} + by), saturate<int>(Index{span.end} + by)};
  };
  const auto [type, columns, lines] = source.border;
  recorder.read_window({source.view.at(-Index{x} * source.channels, -y), size, source.channels},
                       aperture, {type, moved(columns, x), moved(lines, y)},
                       typeid(Entry<T, Entered>), rows);
}

inline Writes writes_of(Layout layout) {
  return layout.keeps_alpha() ? Writes::all_but_alpha : Writes::all;
}

template <class Op>
void describe_fixed(const Stencil<Op>& job, Recorder& recorder) {
  const Aperture aperture = aperture_of(job.op);
  recorder.add_stage(FixedStencilStage<Op>{job.op}, job.size,
                     job.layout.computed * (aperture.pixels() + 2), {job.op.keeps_whole_sums()});
  for (int tap = 0; tap < aperture.pixels(); ++tap) recorder.add_constant(job.op.fixed_taps()[tap]);
  read_footprint<typename FixedStencilStage<Op>::Number>(recorder, job.source, aperture, job.size,
                                                         Rows::widened);
  recorder.write({job.destination, job.size, job.layout.channels}, writes_of(job.layout));
}

template <StencilOp Op>
void describe(const Stencil<Op>& job, Recorder& recorder) {
  if constexpr (requires { job.op.fixed_taps(); }) {
    if (job.op.fixed_taps() != nullptr) return describe_fixed(job, recorder);
  }
  const Aperture aperture = aperture_of(job.op);
  const int taps = aperture.pixels();
  if (taps > StencilStage<Op>::most_taps) return recorder.decline("its mask is too large");
  Npp64u gaps = 0;
  for (int tap = 0; tap < taps; ++tap) gaps |= Npp64u{job.op.skips(tap)} << tap;
  bool chooses_sum = true;
  if constexpr (requires { job.op.has_integer_taps(); }) chooses_sum = job.op.has_integer_taps();
  recorder.add_stage(
      StencilStage<Op>{job.op}, job.size, job.layout.computed * (taps + 6),
      {taps, static_cast<int>(gaps & highest<int>), static_cast<int>(gaps >> 31), chooses_sum});
  // Floats hold all but 32-bit integers, whose sums may be exact.
  using Source = typename Op::Source;
  using Entered =
      std::conditional_t<std::integral<Source> && sizeof(Source) >= 4, Source, typename Op::Sum>;
  read_footprint<Entered>(recorder, job.source, aperture, job.size, Rows::widened);
  recorder.write({job.destination, job.size, job.layout.channels}, writes_of(job.layout));
}
#endif

}  // namespace pixmill::fusion

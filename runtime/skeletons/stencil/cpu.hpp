#pragma once

#include <vector>

#include "cpu/row_window.hpp"
#include "skeletons/stencil/job.hpp"

namespace pixmill {
namespace cpu {

// The taps that count, in row order. A place's x counts elements.
template <class Sum>
struct StencilTaps {
  std::vector<NppiPoint> places;
  std::vector<Sum> weights;

  template <class Op>
  explicit StencilTaps(const Stencil<Op>& job) {
    const auto [width, height] = job.window();
    for (int tap = 0; tap < width * height; ++tap) {
      if (job.op.skips(tap)) continue;
      places.push_back({tap % width * job.layout.channels, tap / width});
      weights.push_back(job.op.template weight<Sum>(tap));
    }
  }

  // Whether the weights fit bytes, and the sums of bytes 16 bits, of which a vector holds twice as
  // many.
  bool suit_shorts() const {
    Sum gain = 0;
    for (const Sum weight : weights)
      gain += weight == truncate<Npp8s>(weight) ? std::abs(weight) : NAN;
    return gain * highest<Npp8u> <= highest<Npp16s>;
  }
};

// Weighs a row straight into the destination, if that takes the sums as they are.
template <class Op>
bool writes_sums(const Stencil<Op>& job, Band band, int y, const Runs<Npp8u>& runs,
                 const std::vector<Npp16s>& weights) {
  if constexpr (std::same_as<typename Op::Result, Npp16s> &&
                requires { job.op.keeps_whole_sums(); }) {
    if (!job.op.keeps_whole_sums() || job.layout.keeps_alpha()) return false;
    weigh_runs(band.run_in(job.destination, job.layout, y), runs, weights);
    return true;
  }
  return false;
}

template <class Sum, class Op, class Running>
void write_levels(const Stencil<Op>& job, Band band, int y, const Running* sums) {
  using Result = typename Op::Result;
  if constexpr (std::same_as<Running, Npp16s> && std::integral<Result> &&
                requires { job.op.keeps_whole_sums(); }) {
    if (job.op.keeps_whole_sums())
      return band.write(job.destination, job.layout, y,
                        [=](int x) { return saturate<Result>(sums[x]); });
  }
  band.write(job.destination, job.layout, y, [op = job.op, sums](int x) {
    return truncate<Result>(op.level(static_cast<Sum>(sums[x])));
  });
}

// The rows are kept as Value, and summed as Running. The op sees a Sum.
template <class Value, class Running, class Sum, class Op>
void weigh_windows(const Stencil<Op>& job, const StencilTaps<Sum>& taps) {
  const NppiSize window = job.window();
  const std::vector<Running> weights(taps.weights.begin(), taps.weights.end());
  const Index cost = Index{job.row_elements()} * window.width * window.height;
  for_bands(job.size, window, column_bytes<Value>(job.layout, window.height + 2), cost,
            [&](Band band) {
              RowWindow<typename Op::Source, Value> rows(job.source, band, window);
              Runs<Value> runs(weights.size());
              Run<Running> sums(band.width * job.layout.channels);
              for (int y = band.top; y < band.bottom; ++y) {
                rows.move_down();
                rows.find_runs(taps.places, runs);
                if constexpr (std::same_as<Value, Npp8u>) {
                  if (writes_sums(job, band, y, runs, weights)) continue;
                }
                weigh_runs(sums, runs, weights);
                write_levels<Sum>(job, band, y, sums.data());
              }
            });
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const Stencil<Op>& job) {
  job.op.with_sum_type(Alone{}, [&]<class Sum>(Sum) {
    const cpu::StencilTaps<Sum> taps(job);
    if constexpr (std::same_as<typename Op::Source, Npp8u> && std::same_as<Sum, float>) {
      if (taps.suit_shorts()) return cpu::weigh_windows<Npp8u, Npp16s>(job, taps);
    }
    cpu::weigh_windows<Sum, Sum>(job, taps);
  });
}

}  // namespace pixmill

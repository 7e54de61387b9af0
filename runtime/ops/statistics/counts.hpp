// Counts of values in a range, and of a signal's changes of sign.
#pragma once

#include "ops/statistics/totals.hpp"

namespace pixmill {

template <class T>
struct CountInRange : reduction::Reads<T> {
  static constexpr bool takes_frames = true;
  static constexpr bool merges_in_any_order = true;
  using State = reduction::Sum<Index>;

  // For each slot, and both included.
  T lower[reduction::slots];
  T upper[reduction::slots];
  FramePointer<int> counts;

  explicit CountInRange(const reduction::Request& request)
      : counts(request.results.in_frames<int>(0)) {
    const auto& [lows, highs] = request.bounds;
    for (int slot = 0; slot < reduction::slots; ++slot) {
      const T low = lower[slot] = static_cast<const T*>(lows.data)[slot % request.layout.computed];
      const T high = upper[slot] =
          static_cast<const T*>(highs.data)[slot % request.layout.computed];
      if (request.is_signal) {
        // NPP leaves a signal's bounds out, and takes them in either order.
        lower[slot] = low < high ? low + 1 : 1;
        upper[slot] = low < high ? high - 1 : 0;
      } else if (low > high) {
        fail(NPP_RANGE_ERROR, "%s = %g is above %s = %g", lows.name, static_cast<double>(low),
             highs.name, static_cast<double>(high));
      }
    }
  }

  template <class Run>
  PIXMILL_SHARED void add(State& state, const Run& run) const {
    int count = 0;
    run.each([&](int /*k*/, T value) {
      if constexpr (std::same_as<T, Npp8u>) {
        // One comparison, in which a value below the range wraps round.
        const unsigned values = greater(upper[run.slot] - lower[run.slot] + 1, 0);
        count += static_cast<unsigned>(value - lower[run.slot]) < values;
      } else {
        count += (value >= lower[run.slot]) & (value <= upper[run.slot]);
      }
    });
    state.value += count;
  }

  PIXMILL_SHARED void finish(const State& state, int channel,
                             const reduction::Sweep& /*sweep*/) const {
    counts[channel] = saturate<int>(state.value);
  }
};

// Compares the signal with itself, one element on.
template <class T>
struct ZeroCrossings : reduction::Reads<T, T> {
  static constexpr bool takes_frames = true;
  using State = reduction::Sum<Index>;
  static constexpr int states = 1;
  static constexpr bool reads_pixels = false;
  static constexpr bool ignores_zeros = true;

  NppsZCType type;
  FramePointer<float> crossings;

  explicit ZeroCrossings(reduction::Request& request)
      : type(request.crossing), crossings(request.results.in_frames<float>(0)) {
    request.images[request.image_count++] = request.images[0].at(sizeof(T), 0);
    request.width -= 1;
  }

  template <class Run>
  PIXMILL_SHARED void add(State& halves, const Run& run) const {
    // Each type sums the steps of a sign of its own, which differ in what zero is. Where it is 0,
    // nppZCR drops the half steps.
    const int sign_of_zero = type == nppZCXor ? 1 : 0;
    const int kept_bits = type == nppZCR ? 2 : 3;
    const auto sign = [&](T value) { return value < 0 ? -1 : value > 0 ? 1 : sign_of_zero; };
    int steps = 0;
    run.each([&](int /*k*/, T a, T b) { steps += std::abs(sign(a) - sign(b)) & kept_bits; });
    halves.value += steps;
  }

  PIXMILL_SHARED void finish(const State& halves, int /*channel*/,
                             const reduction::Sweep& /*sweep*/) const {
    crossings[0] = static_cast<float>(halves.value) / 2;
  }
};

}  // namespace pixmill

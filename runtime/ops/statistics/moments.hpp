// Means and standard deviations in one pass, and the sum of logarithms.
#pragma once

#include "core/elementary.hpp"
#include "skeletons/reduce/job.hpp"

namespace pixmill {
namespace reduction {

struct ExactMoments {
  Npp128u squares = 0;
  Index sum = 0;
  Index count = 0;

  template <class T, class Run>
  PIXMILL_SHARED void add(const Run& run) {
    int run_count = 0;
    int run_sum = 0;
    std::conditional_t<sizeof(T) == 1, Npp32u, Npp64u> run_squares = 0;
    run.each([&](int /*k*/, T value) {
      const auto bits = static_cast<Npp32u>(int{value});
      run_count += 1, run_sum += value, run_squares += bits * bits;
    });
    merge({run_squares, run_sum, run_count});
  }

  PIXMILL_SHARED void merge(const ExactMoments& other) {
    squares += other.squares, sum += other.sum, count += other.count;
  }

  PIXMILL_SHARED double total() const { return static_cast<double>(sum); }

  // The sum of squared distances from the mean.
  PIXMILL_SHARED double spread() const {
    return to_double(squares * count - Npp128s{sum} * sum) / static_cast<double>(count);
  }

  PIXMILL_SHARED double spread_about(Index centre) const {
    return to_double(squares + Npp128s{centre} * (count * centre - 2 * sum));
  }
};

// Sums of distances from a pivot, which is one of the values. A large mean then cancels before
// anything is squared, and merging needs no division.
struct PivotedMoments {
  double pivot = 0;
  double sum = 0;
  double squares = 0;
  Index count = 0;

  template <class T, class Run>
  PIXMILL_SHARED void add(const Run& run) {
    run.each([&](int /*k*/, T value) {
      if (count == 0 && std::isfinite(value)) pivot = value;
      const double distance = value - pivot;
      sum += distance, squares = std::fma(distance, distance, squares), count += 1;
    });
  }

  PIXMILL_SHARED void merge(const PivotedMoments& other) {
    if (count == 0) pivot = other.pivot;
    const double shift = other.count == 0 ? 0 : other.pivot - pivot;
    const double shifted_sum = std::fma(static_cast<double>(other.count), shift, other.sum);
    squares += std::fma(shift, shifted_sum + other.sum, other.squares);
    sum += shifted_sum;
    count += other.count;
  }

  PIXMILL_SHARED double total() const { return std::fma(static_cast<double>(count), pivot, sum); }
  PIXMILL_SHARED double spread() const {
    return greater(squares - sum * sum / static_cast<double>(count), 0.0);
  }
};

// Gives the mean, the deviation or both. Masked means use it too, because it counts its pixels.
template <class T>
struct Moments : Reads<T> {
  static constexpr bool takes_frames = true;
  using State = std::conditional_t<std::integral<T>, ExactMoments, PivotedMoments>;
  static constexpr int states = 1;
  static constexpr bool takes_mask = Maskable<T>;
  static constexpr bool merges_in_any_order = std::integral<T>;

  Results results;
  bool has_mean;
  bool has_deviation;
  bool is_sample;  // NPP divides a signal's spread by one less than its length.

  explicit Moments(const Request& request)
      : results(request.results),
        has_mean(request.finish != Finish::deviation),
        has_deviation(request.finish != Finish::mean),
        is_sample(request.is_signal) {
    if (is_sample && request.width < 2) {
      fail(NPP_SIZE_ERROR, "%s = 1 is too short for a deviation", request.extent_name);
    }
  }

  template <class Run>
  PIXMILL_SHARED static void add(State& state, const Run& run) {
    state.template add<T>(run);
  }

  PIXMILL_SHARED void finish(const State& state, int /*channel*/, const Sweep& /*sweep*/) const {
    const auto count = static_cast<double>(state.count);
    const double mean = count == 0 ? 0 : state.total() / count;
    const int second = has_mean ? 1 : 0;
    if constexpr (std::same_as<T, Npp16s>) {
      // NPP's scaled forms work in whole numbers: a rounded mean, and a truncated root.
      const auto centre = round_to_even<Index>(mean);
      const auto deviation = truncate<Index>(std::sqrt(state.spread_about(centre) / (count - 1)));
      if (has_mean) results.store_whole(0, 0, centre);
      if (has_deviation) results.store_whole(second, 0, deviation);
    } else {
      if (has_mean) results.store_real(0, 0, mean);
      if (!has_deviation) return;
      const double variance = count == 0 ? 0 : state.spread() / (is_sample ? count - 1 : count);
      results.store_real(second, 0, std::sqrt(variance));
    }
  }
};

// The logarithm of the product, whose exponent is kept apart so that it cannot overflow.
template <class T>
struct Logarithms : Reads<T> {
  static constexpr bool takes_frames = true;
  static constexpr int states = 1;
  static constexpr bool reads_pixels = false;

  struct State {
    double fraction = 1;
    Index twos = 0;

    PIXMILL_SHARED static State of(double value) {
      int exponent = 0;
      const double fraction = std::frexp(value, &exponent);
      return {fraction, exponent};
    }

    PIXMILL_SHARED void merge(const State& other) {
      fraction *= other.fraction;
      twos += other.twos;
      if (fraction < 0.5) fraction *= 2, twos -= 1;
    }
  };

  Results results;

  explicit Logarithms(const Request& request) : results(request.results) {}

  template <class Run>
  PIXMILL_SHARED static void add(State& state, const Run& run) {
    double product = 1;  // A run is too short to leave a double's range.
    run.each([&](int /*k*/, T value) { product *= value < 0 ? NAN : static_cast<double>(value); });
    state.merge(State::of(product));
  }

  PIXMILL_SHARED void finish(const State& state, int /*channel*/, const Sweep& /*sweep*/) const {
    const bool is_normal = state.fraction > 0 && state.fraction <= 1;
    const auto twos = static_cast<double>(state.twos);
    results.store_real(0, 0,
                       is_normal             ? elementary::log_of_normal(state.fraction, twos)
                       : state.fraction == 0 ? -INFINITY
                                             : state.fraction);
  }
};

}  // namespace reduction

template <class T>
using MeanAndDeviation = reduction::Moments<T>;
template <class T>
using SumOfLogarithms = reduction::Logarithms<T>;

}  // namespace pixmill

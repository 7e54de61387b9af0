// The least and the greatest value, with or without their places. NaN never counts.
// One kernel finds both, since reading the pixels is what takes the time.
#pragma once

#include "skeletons/reduce/job.hpp"

namespace pixmill {
namespace reduction {

// No value lies beyond these.
template <class T>
inline constexpr T top = std::floating_point<T> ? std::numeric_limits<T>::infinity() : highest<T>;
template <class T>
inline constexpr T bottom = std::floating_point<T> ? -top<T> : lowest<T>;

struct ByValue {
  template <class T>
  PIXMILL_SHARED static T of(T value) {
    return value;
  }
};

struct BySaturatedSize {
  template <class T>
  PIXMILL_SHARED static T of(T value) {
    return static_cast<T>(std::abs(greater<T>(value, -highest<T>)));
  }
};

// With -0 below +0, as the GPU's instructions have it, so that no order of merging shows.
template <class T>
PIXMILL_SHARED T lower(T so_far, T value) {
  if constexpr (std::floating_point<T>) {
#ifdef __CUDA_ARCH__
    return std::fmin(so_far, value);
#else
    if (value == so_far && std::signbit(value)) return value;
#endif
  }
  return lesser(so_far, value);
}

template <class T>
PIXMILL_SHARED T higher(T so_far, T value) {
  if constexpr (std::floating_point<T>) {
#ifdef __CUDA_ARCH__
    return std::fmax(so_far, value);
#else
    if (value == so_far && !std::signbit(value)) return value;
#endif
  }
  return greater(so_far, value);
}

// Where one of the two extremes goes. What the function does not give is null.
template <class T>
struct Outlet {
  FramePointer<T> value{};
  FramePointer<int> x{};  // or a signal's index
  FramePointer<int> y{};
};

template <class T>
struct Outlets {
  Outlet<T> low, high;

  explicit Outlets(const Request& request) {
    const Results& given = request.results;
    if (request.finish != Finish::plain) {
      const Outlet<T> only{given.in_frames<T>(0), given.in_frames<int>(1), given.in_frames<int>(2)};
      (request.finish == Finish::least ? low : high) = only;
    } else if (given.count == 2) {
      low = {given.in_frames<T>(0)};
      high = {given.in_frames<T>(1)};
    } else if (request.is_signal) {
      low = {given.in_frames<T>(0), given.in_frames<int>(1)};
      high = {given.in_frames<T>(2), given.in_frames<int>(3)};
    } else {
      const auto y_of = [&](int point) {
        return FramePointer<int>{&given.as<NppiPoint>(point)->y, given.strides[point]};
      };
      low = {given.in_frames<T>(0), given.in_frames<int>(2), y_of(2)};
      high = {given.in_frames<T>(1), given.in_frames<int>(3), y_of(3)};
    }
  }

  // If no pixel counted, they are still the wrong way round.
  PIXMILL_SHARED void store(int channel, T least, T greatest) const {
    if (low.value) low.value[channel] = least > greatest ? highest<T> : least;
    if (high.value) high.value[channel] = least > greatest ? lowest<T> : greatest;
  }
};

template <class T, class Order>
struct Extremes : Reads<T> {
  static constexpr bool takes_frames = true;
  static constexpr bool is_exact = true;
  static constexpr bool merges_in_any_order = true;
  struct State {
    T low = top<T>;
    T high = bottom<T>;

    PIXMILL_SHARED void merge(const State& other) {
      low = lower(low, other.low);
      high = higher(high, other.high);
    }
  };

  Outlets<T> outlets;

  explicit Extremes(const Request& request) : outlets(request) {}

  template <class Run>
  PIXMILL_SHARED static void add(State& state, const Run& run) {
#ifdef __CUDA_ARCH__
    using Register = decltype(+T{});
#else
    using Register = T;  // A vector holds more of them.
#endif
    Register low = state.low;
    Register high = state.high;
    run.each([&](int /*k*/, T value) {
      low = lower<Register>(low, Order::of(value));
      high = higher<Register>(high, Order::of(value));
    });
    state = {static_cast<T>(low), static_cast<T>(high)};
  }

  PIXMILL_SHARED void finish(const State& state, int channel, const Sweep& /*sweep*/) const {
    outlets.store(channel, state.low, state.high);
  }
};

// Of equal values, the first in row order.
template <class T, class Order>
struct PlacedExtremes : Reads<T> {
  static constexpr bool takes_frames = true;
  static constexpr bool takes_mask = Maskable<T>;
  static constexpr bool merges_in_any_order = true;
  static constexpr int scratch_for_block = 8;
  static constexpr Position nowhere = highest<Position>;
  using Register = decltype(+T{});

  struct State {
    Position low_at = nowhere;
    Position high_at = nowhere;
    Register low = top<T>;
    Register high = bottom<T>;

    PIXMILL_SHARED void merge(const State& other) {
      const bool is_lower = (other.low < low) | ((other.low == low) & (other.low_at < low_at));
      const bool is_higher =
          (other.high > high) | ((other.high == high) & (other.high_at < high_at));
      if (is_lower) low = other.low, low_at = other.low_at;
      if (is_higher) high = other.high, high_at = other.high_at;
    }
  };

  Outlets<T> outlets;

  explicit PlacedExtremes(const Request& request) : outlets(request) {
    if (request.width - 1 > highest<int>) {
      fail(NPP_SIZE_ERROR, "%s = %lld has indices beyond an int", request.extent_name,
           static_cast<long long>(request.width));
    }
  }

  template <class Run>
  PIXMILL_SHARED static void add(State& state, const Run& run) {
    if constexpr (sizeof(T) < sizeof(int)) {
      // A key has the value above its number in the run, so one comparison orders both.
      constexpr int bits = 3;
      constexpr int last = (1 << bits) - 1;
      static_assert(Run::length - 1 <= last);
      int low = highest<int>;
      int high = lowest<int>;
      run.each([&](int k, T value) {
        low = lesser(low, Order::of(value) * (last + 1) + k);
        high = greater(high, Order::of(value) * (last + 1) + (last - k));
      });
      state.merge(
          {run.position(low & last), run.position(~high & last), low >> bits, high >> bits});
    } else {
      run.each([&](int k, T value) {
        state.merge({run.position(k), run.position(k), Order::of(value), Order::of(value)});
      });
    }
  }

  PIXMILL_SHARED void finish(const State& state, int channel, const Sweep& sweep) const {
    outlets.store(channel, static_cast<T>(state.low), static_cast<T>(state.high));
    store_place(outlets.low, channel, state.low_at, sweep);
    store_place(outlets.high, channel, state.high_at, sweep);
  }

 private:
  PIXMILL_SHARED static void store_place(Outlet<T> outlet, int channel, Position at,
                                         const Sweep& sweep) {
    const auto [x, y] = at == nowhere ? NppiPoint{-1, -1} : sweep.point(at);
    if (outlet.y) {
      outlet.x[channel] = x;
      outlet.y[channel] = y;
    } else if (outlet.x) {
      outlet.x[channel] = at == nowhere ? -1 : y * sweep.width + x;
    }
  }
};

}  // namespace reduction

template <class T>
using ExtremeValues = reduction::Extremes<T, reduction::ByValue>;
template <class T>
using ExtremeSizes = reduction::Extremes<T, reduction::BySaturatedSize>;
template <class T>
using PlacedExtremeValues = reduction::PlacedExtremes<T, reduction::ByValue>;
template <class T>
using PlacedExtremeSizes = reduction::PlacedExtremes<T, reduction::BySaturatedSize>;

}  // namespace pixmill

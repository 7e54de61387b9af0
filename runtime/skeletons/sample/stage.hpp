// What the resizes and warps share as stages of a fused kernel.
#pragma once

#include "core/recorder.hpp"
#include "skeletons/sample/fetch_access.hpp"

namespace pixmill::fusion {

// The kernel is compiled for a filter's size. Only the cubic has numbers of its own.
struct AnyFilter {
  int size = Averaging::size;
  Cubic cubic;

  template <class Filter>
  void take(const Filter& filter) {
    size = Filter::size;
    if constexpr (std::same_as<Filter, Cubic>) cubic = filter;
  }

  template <int Size>
  PIXMILL_SHARED decltype(auto) get() const {
    if constexpr (Size == Cubic::size) {
      return (cubic);
    } else {
      using Wider = std::conditional_t<Size == Linear::size, Linear, Lanczos>;
      return std::conditional_t<Size == Nearest::size, Nearest, Wider>{};
    }
  }
};

// Calls `use` with the access to what `fetch` gives.
template <class T, int Channels, class Fetch, class Use>
PIXMILL_SHARED auto with_access(const Fetch& fetch, Use use) {
  const auto typed = [&](int x, int y) { return fetch(x, y).template pixel<T, Channels>(0); };
  return use(FetchAccess<T, Channels, decltype(typed)>{typed, {}});
}

inline int sampling_work(int taps, int channels) { return 12 + taps * (6 + 3 * channels); }

}  // namespace pixmill::fusion

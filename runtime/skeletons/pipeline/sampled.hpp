// What the stage of a pipeline that moves pixels works with.
//
// Such a stage has a filter, and its `sample(filter, fetch, x, y)` works out one pixel of the
// destination from `fetch(column, row)`, which runs the stages before it.
#pragma once

#include "skeletons/pipeline/pointwise_stages.hpp"
#include "skeletons/sample/fetch_access.hpp"

namespace pixmill {

// A pixel that the stage's own call would leave alone is zero.
template <class Value>
struct Sampled {
  Value pixel;
  bool is_written;
};

template <int Computed, class T, int Channels>
PIXMILL_SHARED Sampled<Pixel<T, Channels>> sampled(Pixel<T, Channels> pixel, bool is_written) {
  for (int c = 0; c < Channels; ++c) pixel[c] = is_written && c < Computed ? pixel[c] : T{};
  return {pixel, is_written};
}

// For a pipeline in which no pixel moves.
struct Unmoved {
  static bool keeps_alpha() { return false; }
  static void warn() {}

  template <class Use>
  static void with_filter(const Use& use) {
    use(Nearest{});
  }

  template <class Fetch>
  PIXMILL_SHARED static auto sample(Nearest /*filter*/, const Fetch& fetch, int x, int y) {
    return Sampled<decltype(fetch(x, y))>{fetch(x, y), true};
  }
};

}  // namespace pixmill

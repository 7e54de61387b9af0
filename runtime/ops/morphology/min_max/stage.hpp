// A pass with a small flat mask as a stage of a fused kernel.
#pragma once

#include "core/recorder.hpp"
#include "ops/morphology/min_max/op.hpp"

namespace pixmill::fusion {

// Narrow integers are compared in the GPU's own width.
template <class T>
using Compared = decltype(+T{});

template <class T>
struct ExtremumStage {
  static constexpr int most_marks = 64;

  const Npp8u* mask;

  // `Marks` counts the mask's bytes, and is 0 without one.
  template <int Pixels, int Greatest, int Marks, int End, class Block>
  PIXMILL_SHARED auto start(Block /*block*/) const {
    Npp64u gaps = 0;
    PIXMILL_ROLLED
    for (int i = 0; i < Marks; ++i) gaps |= Npp64u{mask[i] == 0} << i;
    return [gaps](Place /*at*/, const auto& window, auto&... segments) {
      auto& out = nth<sizeof...(segments) - 1>(segments...);
      const auto best =
          gaps == 0 ? of_rectangles<Greatest != 0>(window) : of_marks<Greatest != 0>(window, gaps);
      PIXMILL_UNROLLED
      for (int i = 0; i < out.count; ++i) {
        T value = narrowed(best[i]);
        const T other = nth<0>(segments...).template get<T>(i);
        if (Ending{End} == Ending::less_other) value = saturated_difference(value, other);
        if (Ending{End} == Ending::other_less) value = saturated_difference(other, value);
        out.set(i, value);
      }
    };
  }

 private:
  PIXMILL_SHARED static T narrowed(Compared<T> value) {
    if constexpr (std::integral<T>) {
      return as_known_to_fit<T>(value);
    } else {
      return value;
    }
  }

  template <bool Greatest>
  PIXMILL_SHARED static Compared<T> choose(Compared<T> best, Compared<T> value) {
    if constexpr (std::integral<T>) {
      return Greatest ? greater(best, value) : lesser(best, value);
    } else {
#ifdef __CUDA_ARCH__
      return Greatest ? std::fmax(best, value) : std::fmin(best, value);
#else
      return Choice<T, Greatest>::of(best, value);
#endif
    }
  }

  template <bool Greatest, class Window>
  PIXMILL_SHARED static typename Window::Own of_rectangles(const Window& window) {
    typename Window::Own best = window.row(0);
    PIXMILL_UNROLLED
    for (int i = 0; i < Window::elements; ++i) {
      if (std::floating_point<T>) best[i] = choose<Greatest>(Choice<T, Greatest>::start, best[i]);
      PIXMILL_UNROLLED
      for (int y = 1; y < Window::height; ++y)
        best[i] = choose<Greatest>(best[i], window.row(y)[i]);
    }
    const auto columns = Window::widened(best);
    PIXMILL_UNROLLED
    for (int i = 0; i < Window::elements; ++i) {
      best[i] = columns[i];
      PIXMILL_UNROLLED
      for (int x = 1; x < Window::width; ++x)
        best[i] = choose<Greatest>(best[i], columns[i + x * Window::channels]);
    }
    return best;
  }

  template <bool Greatest, class Window>
  PIXMILL_SHARED static typename Window::Own of_marks(const Window& window, Npp64u gaps) {
    typename Window::Own best;
    PIXMILL_UNROLLED
    for (int i = 0; i < Window::elements; ++i) best[i] = Choice<T, Greatest>::start;
    PIXMILL_UNROLLED
    for (int y = 0; y < Window::height; ++y) {
      const auto row = Window::widened(window.row(y));
      PIXMILL_UNROLLED
      for (int x = 0; x < Window::width; ++x) {
        if ((gaps >> (y * Window::width + x) & 1) != 0) continue;
        PIXMILL_UNROLLED
        for (int i = 0; i < Window::elements; ++i)
          best[i] = choose<Greatest>(best[i], row[i + x * Window::channels]);
      }
    }
    return best;
  }
};

#ifndef __CUDACC__
template <class T>
void describe(const MinMaxJob<Morphology<T, Npp8u>>& job, Recorder& recorder) {
  int passes = 0;
  job.op.passes([&](const auto& /*pass*/) { ++passes; });
  job.op.passes([&](const ExtremumPass<T, Npp8u>& pass) {
    const auto [width, height] = pass.aperture.size;
    const int channels = pass.layout.channels;
    const int marks = pass.mask != nullptr ? width * height : 0;
    if (marks > ExtremumStage<T>::most_marks) return recorder.decline("its mask is too large");
    recorder.add_stage(ExtremumStage<T>{pass.mask}, pass.size,
                       pass.layout.computed * (width + 2 * height),
                       {pass.greatest, marks, static_cast<int>(pass.ending)});
    recorder.read_window({pass.source.view, pass.size, channels}, pass.aperture, pass.source.border,
                         typeid(Entry<T, Compared<T>>), Rows::own_columns);
    if (pass.ending != Ending::as_is) recorder.read({pass.other, pass.size, channels});
    const Writes last = pass.layout.keeps_alpha() ? Writes::all_but_alpha : Writes::all;
    recorder.write({pass.destination, pass.size, channels}, --passes > 0 ? Writes::scratch : last);
  });
}
#endif

}  // namespace pixmill::fusion

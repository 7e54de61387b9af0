// A small median as a stage of a fused kernel.
#pragma once

#include "core/recorder.hpp"
#include "ops/morphology/median/job.hpp"

namespace pixmill::fusion {

template <class Op>
struct MedianStage {
  using T = typename Op::Pixel;
  static constexpr int most_values = 25;

  template <int Pixels, class Block>
  PIXMILL_SHARED auto start(Block /*block*/) const {
    return []<class Window, class Out>(Place /*at*/, const Window& window, Out& out) {
      PIXMILL_UNROLLED
      for (int i = 0; i < Out::count; ++i) {
        const auto key = [&](int x, int y) -> Npp32u {
          return Op::key(static_cast<T>(window.row(y)[i + x * Window::channels]));
        };
        if constexpr (Window::width == 3 && Window::height == 3) {
          out.set(i, pixel(of_nine(key)));
        } else {
          out.set(i, of_any<Window::width, Window::width * Window::height>(key));
        }
      }
    };
  }

 private:
  struct Three {
    Npp32u low, middle, high;
  };

  PIXMILL_SHARED static T pixel(Npp32u key) {
    return Op::pixel(static_cast<typename Op::Key>(key));
  }

  PIXMILL_SHARED static Three sorted(Npp32u a, Npp32u b, Npp32u c) {
    const Npp32u low = lesser(lesser(a, b), c);
    const Npp32u high = greater(greater(a, b), c);
    return {low, a ^ b ^ c ^ low ^ high, high};
  }

  // Neighbours share their sorted columns.
  template <class Key>
  PIXMILL_SHARED static Npp32u of_nine(Key key) {
    const auto column = [&](int x) { return sorted(key(x, 0), key(x, 1), key(x, 2)); };
    const Three a = column(0), b = column(1), c = column(2);
    return sorted(sorted(a.low, b.low, c.low).high, sorted(a.middle, b.middle, c.middle).middle,
                  sorted(a.high, b.high, c.high).low)
        .middle;
  }

  // Each round brings the least of the rest forward.
  template <int Width, int Count, class Key>
  PIXMILL_SHARED static T of_any(Key key) {
    Npp32u keys[Count];
    PIXMILL_UNROLLED
    for (int k = 0; k < Count; ++k) keys[k] = key(k % Width, k / Width);
    PIXMILL_UNROLLED
    for (int rank = 0; rank <= Count / 2; ++rank) {
      PIXMILL_UNROLLED
      for (int k = rank + 1; k < Count; ++k) {
        const Npp32u low = lesser(keys[rank], keys[k]);
        keys[k] = greater(keys[rank], keys[k]);
        keys[rank] = low;
      }
    }
    const T upper = pixel(keys[Count / 2]);
    return Count % 2 == 1 ? upper : Op::between(pixel(keys[(Count - 1) / 2]), upper);
  }
};

#ifndef __CUDACC__
template <class Op>
void describe(const MedianJob<Op>& job, Recorder& recorder) {
  using T = typename Op::Pixel;
  const int area = job.area();
  if (area > MedianStage<Op>::most_values) return recorder.decline("its mask is too large");
  const int work = job.aperture.size.width == 3 && area == 9 ? 30 : 4 + area * area;
  recorder.add_stage(MedianStage<Op>{}, job.size, job.layout.computed * work, {});
  recorder.read_window({job.source.view, job.size, job.layout.channels}, job.aperture,
                       job.source.border, typeid(Entry<T, decltype(+T{})>), Rows::widened);
  recorder.write({job.destination, job.size, job.layout.channels},
                 job.layout.keeps_alpha() ? Writes::all_but_alpha : Writes::all);
}
#endif

}  // namespace pixmill::fusion

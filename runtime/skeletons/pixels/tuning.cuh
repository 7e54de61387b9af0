// The numbers that decide this skeleton's speed on the GPU.
#pragma once

#include "core/formats.hpp"
#include "gpu/runs.cuh"

namespace pixmill::cuda {

template <class Stored>
consteval Index row_bytes(int width, int planes = Stored::format.planes) {
  Index elements = 0;
  for (int p = 0; p < planes; ++p) elements += Stored::format.elements(p, width);
  return elements * sizeof(typename Stored::Element);
}

// In pixels. A store instruction should leave few gaps between threads: on an H200, at 3840 x 2160,
// NV12 to RGB took 13.3, 12.6 and 17.1 us at widths 4, 8 and 16; NV12 to RGBA 14.5, 17.4 and 25.5;
// and RGB to RGB 15.4, 16.5 and 19.9.
template <class From, class To>
consteval int patch_width() {
  for (int width = 16;; width /= 2) {
    const Index read = row_bytes<From>(width, 1);
    const Index written = row_bytes<To>(width, 1);
    const Index held = row_bytes<From>(width) + row_bytes<To>(width);
    if (held <= 64 && read <= longest_run && written <= (read < written ? 24 : 16)) return width;
  }
}

}  // namespace pixmill::cuda

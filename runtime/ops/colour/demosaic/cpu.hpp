#pragma once

#include "cpu/parallel.hpp"
#include "ops/colour/demosaic/job.hpp"

namespace pixmill {

template <class Op, class To>
void run_on_cpu(const DemosaicJob<Op, To>& job) {
  using T = typename To::Element;
  constexpr int channels = To::format.channels;
  cpu::for_rows(job.size.height, Index{job.size.width} * 16, [job](int y) {
    const Mosaic<T>& mosaic = job.mosaic;
    const T* rows[] = {mosaic.row(y - 2), mosaic.row(y - 1), mosaic.row(y), mosaic.row(y + 1),
                       mosaic.row(y + 2)};
    T* out = job.destination.row(y);
    for (Index x = 0; x < job.size.width; ++x, out += channels) {
      const bool green = mosaic.starts_green == ((x + y) % 2 == 0);
      const auto rgb = mosaic.rgb(job.op, green, y % 2 == 1, [&](int dx, int dy) {
        return rows[dy + 2][mosaic.column(x + dx)];
      });
      for (int c = 0; c < channels; ++c) out[c] = c < 3 ? rgb[c] : job.alpha;
    }
  });
}

}  // namespace pixmill

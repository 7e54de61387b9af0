#pragma once

#include "cpu/row_window.hpp"
#include "skeletons/neighbourhood/job.hpp"

namespace pixmill {
namespace cpu {

template <class Op>
class NeighbourhoodRows {
 public:
  using Job = Neighbourhood<Op>;
  using Entered = decltype(Job::enter({}));

  NeighbourhoodRows(const Job& job, Band band)
      : job_(job), band_(band), rows_(job.source, band, job.op.aperture.size, nullptr, run - 1) {}

  void compute() {
    const int first = band_.left * job_.items_in_pixel();
    for (int y = band_.top; y < band_.bottom; ++y) {
      rows_.move_down();
      vectorised(band_.width * job_.items_in_pixel(), [&](int /*begin*/, int count) {
        compute_row(job_, rows_.rows().data(), first, count, y);
      });
    }
  }

 private:
  // Whole pixels lie too far apart for vectors to pay.
  static constexpr int run = Op::takes_pixels ? 1 : 128;

  // By value: a store could otherwise alias the job and stop vectorising.
  static void compute_row(const Job job, const Entered* const* rows, int first, int count, int y) {
    const Index channels = job.layout.channels;
    for (int x = 0; x < count; x += run) {
      const Index start = Op::takes_pixels ? x * channels : x;
      typename Op::Outcome values[run]{};
      job.op.compute(values, job.layout.channels, [&](int item, int dx, int dy, int channel = 0) {
        return rows[dy][start + dx * channels + channel + item];
      });
      const int stored = lesser(run, count - x);
      if (job.layout.channels == 1) {
        for (int k = 0; k < stored; ++k) job.op.store(first + x + k, y, 0, values[k]);
      } else {
        for (int k = 0; k < stored; ++k) job.store(first + x + k, y, values[k]);
      }
    }
  }

  const Job& job_;
  Band band_;
  RowWindow<typename Op::Source, Entered> rows_;
};

}  // namespace cpu

template <class Op>
void run_on_cpu(const Neighbourhood<Op>& job) {
  using Rows = cpu::NeighbourhoodRows<Op>;
  const NppiSize window = job.op.aperture.size;
  cpu::for_bands(job.size, window,
                 cpu::column_bytes<typename Rows::Entered>(job.layout, window.height),
                 Index{job.row_items()} * job.op.aperture.pixels(),
                 [&](cpu::Band band) { Rows(job, band).compute(); });
}

}  // namespace pixmill

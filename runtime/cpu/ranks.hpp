#pragma once

#include <array>
#include <vector>

#include "cpu/bordered_rows.hpp"
#include "cpu/parallel.hpp"
#include "jobs/ranks.hpp"

namespace pixmill {
namespace cpu {

// Finds a key from its top bit down, by counting the keys below a guess. That has no branch, so a
// run of neighbouring windows fills the vector registers.
template <class Op>
class MedianRows {
  using Key = typename Op::Key;
  static constexpr int run = 32;
  using Keys = std::array<Key, run>;

 public:
  explicit MedianRows(const Ranks<Op>& job)
      : job_(job),
        source_(job.source, -job.anchor.x, job.footprint_width()),
        line_(job.footprint_width() * job.layout.channels),
        keys_(line_ * job.window.height + run) {}

  void compute(int begin, int end) {
    for (int i = 0; i < job_.window.height - 1; ++i) take_row(begin + i);
    for (int y = begin; y < end; ++y) {
      take_row(y + job_.window.height - 1);
      for (int x = 0; x < job_.row_elements(); x += run) {
        const Keys lower = select(x, job_.lower_middle());
        const Keys upper = job_.area() % 2 == 0 ? select(x, job_.upper_middle()) : lower;
        const int count = lesser(run, job_.row_elements() - x);
        write_run(job_.destination.row(y) + x, count, job_.layout, [&](int k) {
          return job_.median(
              [&](int rank) { return rank == job_.lower_middle() ? lower[k] : upper[k]; });
        });
      }
    }
  }

 private:
  // In place of the oldest: the order of a window's rows does not matter.
  void take_row(int row) {
    const auto* pixels = source_[row - job_.anchor.y];
    std::transform(pixels, pixels + line_, &keys_[row % job_.window.height * line_],
                   [](auto pixel) { return Op::key(pixel); });
  }

  Keys select(int x, int rank) const {
    Keys found{};
    for (int bit = Op::key_bits - 1; bit >= 0; --bit) {
      Keys guess;
      for (int k = 0; k < run; ++k) guess[k] = found[k] | Key{1} << bit;
      std::array<int, run> below{};
      for (int i = 0; i < job_.window.height; ++i) {
        for (int j = 0; j < job_.window.width; ++j) {
          const Key* keys = &keys_[i * line_ + x + j * job_.layout.channels];
          for (int k = 0; k < run; ++k) below[k] += keys[k] < guess[k] ? 1 : 0;
        }
      }
      for (int k = 0; k < run; ++k) found[k] = below[k] <= rank ? guess[k] : found[k];
    }
    return found;
  }

  const Ranks<Op>& job_;
  BorderedRows<typename Op::Pixel> source_;
  Index line_;  // elements in a row of the footprint
  std::vector<Key> keys_;
};

}  // namespace cpu

template <class Op>
void run_on_cpu(const Ranks<Op>& job) {
  cpu::for_ranges(job.size.height, Index{job.row_elements()} * job.area(),
                  [&](int begin, int end) { cpu::MedianRows<Op>(job).compute(begin, end); });
}

}  // namespace pixmill

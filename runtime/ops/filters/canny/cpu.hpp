#pragma once

#include <array>

#include "cpu/parallel.hpp"
#include "ops/filters/canny/job.hpp"
#include "ops/filters/canny/ridge_map.hpp"
#include "ops/filters/gradient_field/rows.hpp"

namespace pixmill {
namespace cpu {

template <class Op>
void find_ridges(const CannyJob<Op>& job, int begin, int end, const RidgeMap& ridges) {
  const int width = job.field.size.width;
  GradientRows gradients(job.field, 1);
  Run<Slope> level, below;
  std::array<Run<float>, 3> magnitudes;
  for (int y = begin - 2; y < end; ++y) {
    std::swap(level, below);
    gradients.find(y + 1, below);
    std::ranges::rotate(magnitudes, magnitudes.begin() + 1);
    magnitudes[2].resize(below.size());
    write_run(magnitudes[2].data(), width + 2, whole_elements,
              [op = job.op, slopes = below.data()](int x) { return op.magnitude(slopes[x]); });
    if (y < begin) continue;
    const std::array<const float*, 3> rows{magnitudes[0].data(), magnitudes[1].data(),
                                           magnitudes[2].data()};
    ridges.row(y)[-1] = ridges.row(y)[width] = RidgeMap::none;
    write_run(ridges.row(y), width, whole_elements,
              [op = job.op, slopes = level.data() + 1, rows](int x) {
                const auto at = [&](int i) {
                  return Magnitudes{rows[i][x], rows[i][x + 1], rows[i][x + 2]};
                };
                const Npp8u kind = at(1).own >= op.high ? RidgeMap::edge : RidgeMap::weak;
                return op.is_ridge(slopes[x], at(0), at(1), at(2)) ? kind : RidgeMap::none;
              });
  }
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const CannyJob<Op>& job) {
  const auto [width, height] = job.field.size;
  const cpu::RidgeMap ridges(job.field.size);
  std::vector<Npp8u> starts_a_range(height);
  cpu::for_plain_ranges(height, Index{width} * 16, [&](int begin, int end) {
    cpu::find_ridges(job, begin, end, ridges);
    ridges.follow(begin, end);
    starts_a_range[begin] = 1;
  });
  for (int y = 1; y < height; ++y) {
    if (starts_a_range[y] != 0) ridges.join_at(y);
  }
  cpu::for_plain_ranges(height, width, [&](int begin, int end) {
    for (int y = begin; y < end; ++y) {
      cpu::write_run(job.destination.row(y), width, cpu::whole_elements,
                     [marks = ridges.row(y)](int x) {
                       return marks[x] == cpu::RidgeMap::edge ? CannyJob<Op>::edge : Npp8u{0};
                     });
    }
  });
}

}  // namespace pixmill

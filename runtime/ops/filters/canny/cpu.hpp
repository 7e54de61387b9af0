#pragma once

#include <array>

#include "ops/filters/canny/job.hpp"
#include "ops/filters/gradient_field/rows.hpp"

namespace pixmill {
namespace cpu {

enum class Ridge : Npp8u { none, weak, strong, reached };

// `ridges` has the ROI's size.
template <class Op>
void find_ridges(const CannyJob<Op>& job, int begin, int end, Ridge* ridges) {
  const int width = job.field.size.width;
  GradientRows gradients(job.field, 1);
  std::vector<Slope> slopes;
  std::array<std::vector<float>, 3> magnitudes;
  for (int y = begin - 2; y < end; ++y) {
    const std::vector<Slope>& below = gradients.row(y + 1);
    std::ranges::rotate(magnitudes, magnitudes.begin() + 1);
    magnitudes[2].resize(below.size());
    std::ranges::transform(below, magnitudes[2].begin(),
                           [&](Slope slope) { return job.op.magnitude(slope); });
    for (int x = 1; x <= width && y >= begin; ++x) {
      const auto at = [&](int row) {
        return Magnitudes{magnitudes[row][x - 1], magnitudes[row][x], magnitudes[row][x + 1]};
      };
      if (job.op.is_ridge(slopes[x], at(0), at(1), at(2)))
        ridges[Index{y} * width + x - 1] = at(1).own >= job.op.high ? Ridge::strong : Ridge::weak;
    }
    slopes = below;
  }
}

// Marks every ridge that a chain of neighbours joins to a strong one.
inline void follow_ridges(NppiSize size, Ridge* ridges) {
  const auto at = [&](int x, int y) -> Ridge& { return ridges[Index{y} * size.width + x]; };
  std::vector<NppiPoint> open;
  const auto reach = [&](int x, int y, Ridge wanted) {
    if (at(x, y) != wanted) return;
    at(x, y) = Ridge::reached;
    open.push_back({x, y});
  };
  for (int seed_y = 0; seed_y < size.height; ++seed_y) {
    for (int seed_x = 0; seed_x < size.width; ++seed_x) {
      for (reach(seed_x, seed_y, Ridge::strong); !open.empty();) {
        const NppiPoint from = open.back();
        open.pop_back();
        for (int y = greater(from.y - 1, 0); y <= lesser(from.y + 1, size.height - 1); ++y) {
          for (int x = greater(from.x - 1, 0); x <= lesser(from.x + 1, size.width - 1); ++x)
            reach(x, y, Ridge::weak);
        }
      }
    }
  }
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const CannyJob<Op>& job) {
  const NppiSize size = job.field.size;
  std::vector<cpu::Ridge> ridges(Index{size.width} * size.height);
  cpu::for_ranges(size.height, Index{size.width} * 64,
                  [&](int begin, int end) { cpu::find_ridges(job, begin, end, ridges.data()); });
  cpu::follow_ridges(size, ridges.data());
  for (int y = 0; y < size.height; ++y) {
    const cpu::Ridge* row = &ridges[Index{y} * size.width];
    std::transform(row, row + size.width, job.destination.row(y), [](cpu::Ridge ridge) {
      return ridge == cpu::Ridge::reached ? CannyJob<Op>::edge : 0;
    });
  }
}

}  // namespace pixmill

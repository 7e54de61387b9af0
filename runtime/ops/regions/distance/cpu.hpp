// Each column's site is a parabola over the row. This walks along their lower envelope.
#pragma once

#include <vector>

#include "ops/regions/distance/rows.hpp"
#include "skeletons/passes/cpu.hpp"

namespace pixmill::regions {

struct Parabola {
  int column, gap;
  int first;  // pixel where it is the lowest
};

// Of a row. Returns how many there are.
inline int lower_envelope(const SiteColumns& columns, int y, Parabola* envelope) {
  const auto height = [](const Parabola& p) {
    return Index{p.column} * p.column + Index{p.gap} * p.gap;
  };
  int count = 0;
  for (int x = 0; x < columns.size.width; ++x) {
    Parabola next{x, columns.gap(x, y), 0};
    Index first = 0;
    for (; count > 0; --count) {
      const Parabola& last = envelope[count - 1];
      const Index rise = height(next) - height(last);
      const Index slope = 2 * (x - last.column);
      if (rise < slope * last.first) continue;
      first = rise / slope + 1;
      break;
    }
    if (first >= columns.size.width) continue;
    next.first = static_cast<int>(first);
    envelope[count++] = next;
  }
  return count;
}

inline void run_on_cpu(const NearestInRows& job) {
  const int width = job.columns.size.width;
  const auto rows = [&](int begin, int end) {
    std::vector<Parabola> envelope(width);
    const bool wants_site = job.wants_site();
    for (int y = begin; y < end; ++y) {
      int last = lower_envelope(job.columns, y, envelope.data()) - 1;
      for (int x = width - 1; x >= 0; --x) {
        if (x < envelope[last].first) --last;
        const auto [column, gap, first] = envelope[last];
        wants_site ? job.write(x, y, column, gap) : job.write_distance(x, y, column, gap);
      }
    }
  };
  cpu::for_plain_ranges(job.columns.size.height, 32 * width, rows);
}

}  // namespace pixmill::regions

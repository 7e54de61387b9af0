#pragma once

#include <functional>
#include <vector>

#include "cpu/channel_access.hpp"
#include "cpu/parallel.hpp"
#include "jobs/sample.hpp"

namespace pixmill {
namespace cpu {

// Fills in the positions of a row of the area.
template <class Position>
using LocateRow = std::function<void(int y, Position* positions)>;

template <class T, class Filter>
[[gnu::noinline]] void sample(const Sampling& sampling, const Filter& filter,
                              const LocateRow<PositionFor<T, Filter>>& locate, View<const T> source,
                              View<T> destination, ChannelAccess<T> access) {
  const NppiRect area = sampling.area;
  const Index cost =
      Index{area.width} * (16 + access.layout.computed * Filter::size * Filter::size);
  for_ranges(area.height, cost, [=, &locate](int begin, int end) {
    std::vector<PositionFor<T, Filter>> positions(area.width);
    for (int y = area.y + begin; y < area.y + end; ++y) {
      locate(y, positions.data());
      for (int i = 0; i < area.width; ++i) {
        if (!sampling.written.holds(positions[i])) continue;
        sampling.with_window(filter, positions[i], [&](const auto& window) {
          access.write(destination.row(y), area.x + i, source, [&](View<const T> channel) {
            return blend_window(access, channel, sampling.last, window.across, window.down);
          });
        });
      }
    }
  });
}

template <class Op, class Position>
LocateRow<Position> row_locator(const Op& op, int image) {
  return [&op, image](int y, Position* positions) {
    const NppiRect area = op.sampling.area;
    for (int i = 0; i < area.width; ++i) {
      Position found[1];
      op.locate(image, {.x = area.x + i, .y = y, .spacing = 1, .columns_left = 1}, found);
      positions[i] = found[0];
    }
  };
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const Sample<Op>& job) {
  using T = typename Op::Element;
  const Op& op = job.op;
  const cpu::ChannelAccess<T> access(Op::channels, op.keeps_alpha());
  with_filter<Op::offers_lanczos>(op.sampling.mode, [&]<class Filter>(const Filter& filter) {
    for (int image = 0; image < op.count(); ++image) {
      for (int plane = 0; plane < op.planes(); ++plane) {
        cpu::sample(op.sampling, filter, cpu::row_locator<Op, PositionFor<T, Filter>>(op, image),
                    op.source(image, plane), op.destination(image, plane), access);
      }
    }
  });
}

}  // namespace pixmill

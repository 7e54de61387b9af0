#pragma once

#include <vector>

#include "cpu/channel_access.hpp"
#include "cpu/parallel.hpp"
#include "jobs/resize.hpp"

namespace pixmill {
namespace cpu {

template <class T, class Filter>
void resize(const ResizeFrame<T>& frame, ChannelAccess<T> access, const Filter& filter) {
  std::vector<Taps<Filter::size>> columns(frame.x.count);
  for (int x = 0; x < frame.x.count; ++x) columns[x] = frame.x.taps(filter, x);
  const Index cost = Index{frame.x.count} * access.layout.computed * Filter::size * Filter::size;
  for_rows(frame.y.count, cost, [=, across = columns.data()](int y) {
    const auto down = frame.y.taps(filter, y);
    for (int x = 0; x < frame.x.count; ++x) {
      access.write(frame.destination.row(y), x, frame.source, [&](View<const T> channel) {
        return blend_window(access, channel, {frame.x.last, frame.y.last}, across[x], down);
      });
    }
  });
}

template <class T>
void super_sample(const ResizeFrame<T>& frame, ChannelAccess<T> access) {
  for_rows(frame.y.count, Index{frame.x.last} * access.layout.computed * 8, [=](int y) {
    const Footprint rows(frame.y, y);
    for (int x = 0; x < frame.x.count; ++x) {
      const Footprint columns(frame.x, x);
      access.write(frame.destination.row(y), x, frame.source, [&](View<const T> channel) {
        return ResizeFrame<T>{channel, {}, frame.x, frame.y}.average(access, columns, rows);
      });
    }
  });
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const Resize<Op>& job) {
  const Op& op = job.op;
  const cpu::ChannelAccess<typename Op::Element> access(Op::channels, op.keeps_alpha);
  for (int i = 0; i < op.count(); ++i) {
    const auto frame = op.frame(i);
    if (op.mode == NPPI_INTER_SUPER) {
      cpu::super_sample(frame, access);
    } else {
      with_filter<Op::offers_lanczos>(
          op.mode, [&](const auto& filter) { cpu::resize(frame, access, filter); });
    }
  }
}

}  // namespace pixmill

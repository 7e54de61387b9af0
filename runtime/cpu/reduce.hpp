#pragma once

#include <array>

#include "cpu/parallel.hpp"
#include "jobs/reduce.hpp"

namespace pixmill {
namespace cpu {

template <class Op>
using Lanes = std::array<typename Op::State, Reduce<Op>::lanes>;

template <class Op>
typename Op::State merge_lanes(Lanes<Op>& lanes) {
  for (std::size_t half = lanes.size() / 2; half > 0; half /= 2) {
    for (std::size_t lane = 0; lane < half; ++lane) Op::merge(lanes[lane], lanes[lane + half]);
  }
  return lanes[0];
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const Reduce<Op>& job) {
  cpu::for_rows(job.parts(), 4 * job.pixels() / job.parts(), [&](int part) {
    cpu::Lanes<Op> lanes{};
    for (Index y = part; y < job.size.height; y += job.parts()) {
      const auto* first = job.first.row(static_cast<int>(y));
      const auto* second = job.second.row(static_cast<int>(y));
      for (int x = 0; x < job.size.width; ++x)
        Op::add(lanes[x % lanes.size()], first[x], second[x]);
    }
    job.partials[part] = cpu::merge_lanes<Op>(lanes);
  });
  cpu::Lanes<Op> lanes{};
  for (int part = 0; part < job.parts(); ++part) {
    Op::merge(lanes[part % lanes.size()], job.partials[part]);
  }
  Op::finish(cpu::merge_lanes<Op>(lanes), job.pixels(), job.results);
}

}  // namespace pixmill

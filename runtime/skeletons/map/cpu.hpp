#pragma once

#include <vector>

#include "cpu/parallel.hpp"
#include "skeletons/map/job.hpp"

namespace pixmill {
namespace cpu {

// By value throughout: a store through `out` could otherwise alias the op and stop vectorising.
template <class Op, class Out, class... In>
void map_row(Op op, Layout layout, Index width, Out* out, const In*... in) {
  if (std::is_invocable_v<Op, In...> ? !layout.keeps_alpha() : layout.channels == 1) {
    for (Index x = 0; x < width; ++x) out[x] = apply_op(op, Channel{0}, in[x]...);
    return;
  }
  for (int c = 0; c < layout.computed; ++c) {
    for (Index x = c; x < width; x += layout.channels) out[x] = apply_op(op, Channel{c}, in[x]...);
  }
}

template <class Job, class Op>
void map_rows(const Job& job, const Op& op) {
  for_rows(job.height + (job.tail > 0 ? 1 : 0), job.width, [&](int y) {
    const Index width = y < job.height ? job.width : job.tail;
    std::apply(
        [&](auto... source) {
          map_row(op, job.layout, width, job.destination.row(y), source.row(y)...);
        },
        job.sources);
  });
}

}  // namespace cpu

template <class Op, class... Types>
void run_on_cpu(const MapOver<Op, Types...>& job) {
  if constexpr (Tabulated<Op>) {
    std::vector<std::byte> table(job.op.table_bytes());
    job.op.with_table(table.data(), Alone{}, [&](const auto& op) { cpu::map_rows(job, op); });
  } else {
    cpu::map_rows(job, job.loaded_op());
  }
}

}  // namespace pixmill

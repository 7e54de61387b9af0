// The GPU's threads one after another.
#pragma once

#include "core/cursor.hpp"
#include "cpu/ordered_sum.hpp"
#include "cpu/parallel.hpp"
#include "ops/statistics/quality/job.hpp"

namespace pixmill {
namespace cpu {

template <class Op>
typename Op::Sums sum_part(const typename QualityJob<Op>::Pair& pair, int part, int channel) {
  using Job = QualityJob<Op>;
  const typename Job::Runs runs(pair.size.width, true);
  const unsigned threads = Job::parts_of(pair.size) * Job::threads;
  const auto origin = Job::origin(pair, channel);
  return block_sum(Job::threads, [&](int thread) {
    typename Op::Sums sums{};
    for (const bool is_edge : {false, true}) {
      const int across = is_edge ? runs.edge : runs.count;
      if (across == 0) continue;
      Cursor at(part * Job::threads + thread, threads, across);
      for (; at.is_above(pair.size.height); at.advance()) {
        const int first = (is_edge ? runs.edge_at(at.x) : runs.run_at(at.x)) + channel;
        const auto* a = pair.images[0].row(at.y) + first;
        const auto* b = pair.images[1].row(at.y) + first;
        for (int i = 0; i < (is_edge ? 1 : runs.pixels); ++i)
          Op::add(sums, {a[i * Op::channels], b[i * Op::channels]}, origin);
      }
    }
    return sums;
  });
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const QualityJob<Op>& job) {
  using Job = QualityJob<Op>;
  for (int index = 0; index < job.pairs.count; ++index) {
    const auto pair = job.pairs[index];
    const int parts = Job::parts_of(pair.size);
    typename Op::Sums partials[Job::computed][Job::most_parts]{};
    cpu::for_rows(parts, Index{8} * pair.size.width * pair.size.height / parts, [&](int part) {
      for (int c = 0; c < Job::computed; ++c) partials[c][part] = cpu::sum_part<Op>(pair, part, c);
    });
    for (int c = 0; c < Job::computed; ++c) {
      const auto total =
          cpu::block_sum(Job::most_parts, [&](int part) { return partials[c][part]; });
      job.finish(pair, index, c, total);
    }
  }
}

}  // namespace pixmill

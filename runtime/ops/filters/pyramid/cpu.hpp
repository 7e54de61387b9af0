#pragma once

#include "core/rounding.hpp"
#include "cpu/bordered_rows.hpp"
#include "cpu/parallel.hpp"
#include "ops/filters/pyramid/job.hpp"

namespace pixmill {

template <class Op>
void run_on_cpu(const PyramidJob<Op>& job) {
  const int channels = job.source.channels;
  const Span span = job.sources_of(0, job.size.width);
  const Index elements = Index{span.end - span.begin} * channels;
  cpu::for_ranges(job.size.height, elements * job.op.most_taps(), [&](int begin, int end) {
    cpu::BorderedRows rows(job.source, span.begin, span.end - span.begin);
    std::vector<float> columns(elements);
    for (int y = begin; y < end; ++y) {
      std::ranges::fill(columns, 0);
      const auto down = job.op.taps_of(y);
      for (int i = 0; i < down.count(); ++i) {
        const auto* in = rows[down.source(i)];
        const float weight = down.weight(i);
        for (float& sum : columns) sum = std::fma(widen<float>(*in++), weight, sum);
      }
      for (int x = 0; x < job.size.width * channels; ++x) {
        const auto across = job.op.taps_of(x / channels);
        float sum = 0;
        for (int j = 0; j < across.count(); ++j) {
          const int column = (across.source(j) - span.begin) * channels + x % channels;
          sum = std::fma(columns[column], across.weight(j), sum);
        }
        job.destination.row(y)[x] = truncate<typename Op::Element>(sum);
      }
    }
  });
}

}  // namespace pixmill

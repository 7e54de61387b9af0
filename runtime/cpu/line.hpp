#pragma once

#include "cpu/bordered_rows.hpp"
#include "cpu/parallel.hpp"
#include "jobs/line.hpp"

namespace pixmill {
namespace cpu {

template <class Op, class Sum>
class LineRows {
 public:
  explicit LineRows(const Line<Op>& job)
      : job_(job),
        window_(job.op.window()),
        rows_(job.source, 0, job.size.width + window_.width - 1),
        middles_(job.source, job.middle().x, job.size.width),
        columns_(job.source_elements()),
        sums_(job.row_elements()) {
    if constexpr (std::floating_point<Sum>) {
      for (int i = 0; i < greater(window_.width, window_.height); ++i) {
        weights_.push_back(job.op.weight(i));
      }
    }
  }

  void compute(int begin, int end) {
    for (int y = begin; y < end; ++y) {
      if constexpr (std::integral<Sum>) {
        count(y, y == begin);
      } else {
        weigh(y);
      }
      const auto* middles = Op::wants_middle ? middles_[y + job_.middle().y] : nullptr;
      write_run(job_.destination.row(y), job_.row_elements(), job_.layout,
                [job = job_, sums = sums_.data(), middles](int x) {
                  return job.finish(job.op.level(sums[x]), [&] { return middles[x]; });
                });
    }
  }

 private:
  template <class T>
  static void add(std::vector<Sum>& sums, const T* values, Sum weight) {
    for (Sum& sum : sums) sum = multiply_add(widen<Sum>(*values++), weight, sum);
  }

  void weigh(int y) {
    std::ranges::fill(columns_, Sum{});
    for (int i = 0; i < window_.height; ++i) add(columns_, rows_[y + i], weights_[i]);
    std::ranges::fill(sums_, Sum{});
    for (int j = 0; j < window_.width; ++j) add(sums_, &columns_[j * channels()], weights_[j]);
  }

  void count(int y, bool is_first) {
    if (!is_first) add(columns_, rows_[y - 1], -1);
    for (int i = is_first ? 0 : window_.height - 1; i < window_.height; ++i) {
      add(columns_, rows_[y + i], 1);
    }
    const std::size_t reach = (window_.width - 1) * channels();
    for (std::size_t c = 0; c < channels(); ++c) {
      Sum sum{};
      for (std::size_t x = c; x < reach; x += channels()) sum += columns_[x];
      for (std::size_t x = c; x < sums_.size(); x += channels()) {
        sums_[x] = sum += columns_[x + reach];
        sum -= columns_[x];
      }
    }
  }

  std::size_t channels() const { return job_.layout.channels; }

  const Line<Op>& job_;
  NppiSize window_;
  BorderedRows<typename Op::Source> rows_, middles_;
  std::vector<Sum> weights_, columns_, sums_;
};

}  // namespace cpu

template <class Op>
void run_on_cpu(const Line<Op>& job) {
  const Index cost = Index{job.row_elements()} * (job.op.window().width + job.op.window().height);
  job.op.with_sum_type(Alone{}, [&]<class Sum>(Sum) {
    cpu::for_ranges(job.size.height, cost,
                    [&](int begin, int end) { cpu::LineRows<Op, Sum>(job).compute(begin, end); });
  });
}

}  // namespace pixmill

// A thread keeps the source rows that it has filtered across, for as long as its rows need them.
#pragma once

#include <vector>

#include "cpu/parallel.hpp"
#include "skeletons/wide/job.hpp"

namespace pixmill {
namespace cpu {

template <class Op>
class WideRows {
  using Mean = Pixel<float, Op::channels>;

 public:
  // A band of columns from `left`, so that no width needs much memory.
  WideRows(const Op& op, const typename Op::Picture& picture, int left)
      : op_(op), picture_(picture), left_(left) {
    constexpr std::size_t enough = 1 << 16;
    for (int x = left; x < op.size.width && across_.size() + weights_.size() < enough; ++x) {
      const WideTaps& taps = across_.emplace_back(picture.across(x));
      for (int i = taps.begin; i < taps.end; ++i) weights_.push_back(taps.weight(op.filter, i));
    }
  }

  int columns() const { return static_cast<int>(across_.size()); }

  void fill(int begin, int end) const {
    const int width = columns();
    int kept = 1;
    for (int y = begin; y < end; ++y)
      kept = greater(kept, picture_.down(y).end - picture_.down(y).begin);
    std::vector<Mean> ring(Index{kept} * width);
    std::vector<PassSumOf<Op>> sums;
    for (int y = begin, filtered = 0; y < end; ++y) {
      const WideTaps taps = picture_.down(y);
      sums.assign(width, {});
      float total = 0;
      for (int source = taps.begin; source < taps.end; ++source) {
        Mean* row = &ring[Index{source % kept} * width];
        if (source >= filtered) filter_across(source, row);
        const float weight = taps.weight(op_.filter, source);
        total += weight;
        for (int x = 0; x < width; ++x) sums[x].add(weight, row[x], source == taps.begin);
      }
      filtered = taps.end;
      for (int x = 0; x < width; ++x) picture_.store(left_ + x, y, sums[x].mean(total));
    }
  }

 private:
  void filter_across(int y, Mean* out) const {
    const float* weight = weights_.data();
    for (const WideTaps& taps : across_) {
      PassSumOf<Op> sum;
      float total = 0;
      for (int x = taps.begin; x < taps.end; ++x, ++weight) {
        total += *weight;
        sum.add(*weight, picture_.fetch(x, y), x == taps.begin);
      }
      const Mean mean = sum.mean(total);
      for (int c = 0; c < Op::channels; ++c) (*out)[c] = picture_.between_passes(mean[c]);
      ++out;
    }
  }

  const Op& op_;
  const typename Op::Picture& picture_;
  int left_;
  std::vector<WideTaps> across_;
  std::vector<float> weights_;
};

template <class Op>
void fill_picture(const Op& op, const typename Op::Picture& picture) {
  const Index width = op.size.width;
  if constexpr (MayBeNarrow<Op>) {
    if (op.is_narrow) {
      return for_rows(divide_up(op.size.height, Op::narrow_rows), 200 * width, [&](int band) {
        for (int x = 0; x < width; ++x) picture.fill_narrow(x, band * Op::narrow_rows);
      });
    }
  }
  const auto taps = [](const WideTaps& some) { return Index{some.end - some.begin}; };
  const Index pixel_cost = 8 * taps(picture.across(0)) * taps(picture.down(0));
  for (int left = 0; left < width;) {
    const WideRows<Op> rows(op, picture, left);
    for_ranges(op.size.height, pixel_cost * rows.columns(),
               [&](int begin, int end) { rows.fill(begin, end); });
    left += rows.columns();
  }
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const Wide<Op>& job) {
  const Op& op = job.op;
  const auto fill = [&](int begin, int end) {
    for (int index = begin; index < end; ++index)
      op.with_picture(index,
                      [&](const typename Op::Picture& picture) { cpu::fill_picture(op, picture); });
  };
  // Each of a few pictures can use every core by itself.
  if (op.count() == 1 || op.count() < cpu::thread_count()) return fill(0, op.count());
  cpu::share_whole_tasks(op.count(), Index{50} * op.size.width * op.size.height, fill);
}

}  // namespace pixmill

#pragma once

#include <vector>

#include "cpu/row_window.hpp"
#include "skeletons/line/job.hpp"

namespace pixmill {
namespace cpu {

// Each row's sums, where the pixels have weights.
template <class Source, class Sum>
class WeighedWindows {
 public:
  template <class Op>
  WeighedWindows(const Line<Op>& job, Band band)
      : rows_(job.source, band, job.window()),
        columns_(rows_.elements()),
        sums_(band.width * job.layout.channels) {
    const auto [width, height] = job.window();
    for (int i = 0; i < greater(width, height); ++i) weights_.push_back(job.op.weight(i));
    for (int j = 0; j < width; ++j) across_.push_back(columns_.data() + j * job.layout.channels);
  }

  const Sum* next_row() {
    rows_.move_down();
    weigh_runs(columns_, rows_.rows(), weights_);
    weigh_runs(sums_, across_, weights_);
    return sums_.data();
  }

 private:
  RowWindow<Source, Sum> rows_;
  Run<Sum> columns_, sums_;
  std::vector<Sum> weights_;
  Runs<Sum> across_;
};

// Each row's sums, where all pixels count alike. Down the columns they are running sums. Across,
// those would not vectorise, so spans grow fourfold and a window is made of a few of each.
template <class Source, class Sum>
class CountedWindows {
 public:
  template <class Op>
  CountedWindows(const Line<Op>& job, Band band) : CountedWindows(job.source, band, job.window()) {}

  [[gnu::noinline]] const Sum* next_row() {
    entering_.prefetch(top_ + height_ - 1 + rows_ahead);
    slide(entering_[top_ + height_ - 1], is_first_ ? nullptr : leaving_[top_ - 1]);
    ++top_, is_first_ = false;
    for (std::size_t i = 0; i < quarters_.size(); ++i) add_runs(spans_[i + 1], quarters_[i]);
    add_runs(sums_, pieces_);
    return sums_.data();
  }

 private:
  [[gnu::noinline]] CountedWindows(const Bordered<Source>& source, Band band, NppiSize window)
      : entering_(source, band.left, band.width + window.width - 1),
        leaving_(entering_),
        top_(band.top),
        height_(window.height),
        sums_(band.width * source.channels) {
    const int channels = source.channels;
    for (int span = 1, taken = 0;; span *= 4) {
      const Sum* sums = spans_.emplace_back((band.width + window.width - span) * channels).data();
      for (int i = 0; i < window.width / span % 4; ++i, taken += span) {
        pieces_.push_back(sums + taken * channels);
      }
      if (window.width / span < 4) break;
      const int apart = span * channels;
      quarters_.push_back({sums, sums + apart, sums + 2 * apart, sums + 3 * apart});
    }
    for (int i = 0; i < height_ - 1; ++i) slide(entering_[top_ + i], nullptr);
  }

  void slide(const Source* entering, const Source* leaving) {
    overlapped(spans_[0].size(), 1024, [=, columns = spans_[0].data()](int begin, int end) {
      Sum* __restrict sums = columns;
      if (leaving == nullptr) {
        for (int x = begin; x < end; ++x) sums[x] += entering[x];
      } else {
        for (int x = begin; x < end; ++x) sums[x] += entering[x] - leaving[x];
      }
    });
  }

  BorderedRows<Source> entering_, leaving_;
  int top_, height_;
  bool is_first_ = true;
  std::vector<Run<Sum>> spans_;      // sums of 1, 4, 16… columns
  std::vector<Runs<Sum>> quarters_;  // of each span after the first
  Runs<Sum> pieces_;
  Run<Sum> sums_;
};

// The windows are summed as Running, which may be narrower than the op's Sum.
template <class Running, class Sum, class Op>
void line_band(const Line<Op>& job, Band band) {
  using Source = typename Op::Source;
  std::conditional_t<std::integral<Sum>, CountedWindows<Source, Running>,
                     WeighedWindows<Source, Sum>>
      windows(job, band);
  BorderedRows<Source> middle_rows(job.source, band.left + job.middle().x, band.width);
  for (int y = band.top; y < band.bottom; ++y) {
    const Source* middles = Op::wants_middle ? middle_rows[y + job.middle().y] : nullptr;
    band.write(job.destination, job.layout, y, [job, sums = windows.next_row(), middles](int x) {
      return job.finish(job.op.level(sums[x]), [&] { return middles[x]; });
    });
  }
}

template <class Running, class Sum, class Op>
void sum_windows(const Line<Op>& job) {
  const auto [width, height] = job.window();
  const int rows = std::integral<Sum> ? 4 : height + 2;
  for_bands(job.size, job.window(), column_bytes<Running>(job.layout, rows),
            Index{job.row_elements()} * (width + height),
            [&](Band band) { line_band<Running, Sum>(job, band); });
}

}  // namespace cpu

template <class Op>
void run_on_cpu(const Line<Op>& job) {
  job.op.with_sum_type(Alone{}, [&]<class Sum>(Sum) {
    if constexpr (std::same_as<typename Op::Source, Npp8u> && std::same_as<Sum, int>) {
      // A vector holds twice as many.
      const Index most = Index{job.window().width} * job.window().height * highest<Npp8u>;
      if (most <= highest<Npp16u>) return cpu::sum_windows<Npp16u, Sum>(job);
    }
    cpu::sum_windows<Sum, Sum>(job);
  });
}

}  // namespace pixmill

// A stretch of one channel of one row at a time, so that the innermost loops vectorise.
#pragma once

#include <algorithm>

#include "cpu/ordered_sum.hpp"
#include "cpu/parallel.hpp"
#include "ops/statistics/matching/job.hpp"
#include "ops/statistics/matching/large/tiles.hpp"

namespace pixmill {
namespace cpu {

template <class Op>
class MatchStretch {
 public:
  using Job = MatchingJob<Op>;
  using Real = typename Op::Real;
  static constexpr int length = 128;

  MatchStretch(const Job& job, const typename Job::Summary& summary, NppiPoint at, int channel)
      : job_(job),
        summary_(summary),
        at_(at),
        channel_(channel),
        count_(lesser(length, job.frame.size.width - at.x)) {}

  void run() {
    const auto [width, height] = job_.pattern_size;
    std::fill_n(windows_, count_, typename Op::Window{});
    for (int y = 0; y < height; y += Job::piece_height) {
      for (int x = 0; x < width; x += Job::piece_width) {
        add_piece(
            {x, y, lesser(Job::piece_width, width - x), lesser(Job::piece_height, height - y)});
      }
    }
    std::byte* row = job_.destination.row(at_.y);
    for (int i = 0; i < count_; ++i) {
      const auto result = static_cast<Real>(windows_[i].result(summary_, job_.inverse_area));
      const int element = (at_.x + i) * job_.layout.channels + channel_;
      if (job_.writes_bytes) {
        reinterpret_cast<Npp8u*>(row)[element] = job_.to_byte(static_cast<float>(result));
      } else {
        reinterpret_cast<Real*>(row)[element] = result;
      }
    }
  }

 private:
  void fetch(Index left, Index y, int count, Real* values) const {
    const bool has_row = y >= 0 && y < job_.source_size.height;
    job_.with_pixel_type([&]<class T>(T) {
      const T* row = job_.source.template as<const T>().row(has_row ? static_cast<int>(y) : 0);
      for (Index x = left; x < left + count; ++x) {
        const bool is_inside = has_row && x >= 0 && x < job_.source_size.width;
        values[x - left] = is_inside ? row[x * job_.layout.channels + channel_] : 0;
      }
    });
  }

  void add_piece(NppiRect piece) {
    Real values[Job::piece_height][length + Job::piece_width];
    typename Op::Line lines[Job::piece_height][length];
    Real tap_sums[Job::piece_height]{};
    for (int k = 0; k < piece.height; ++k) {
      fetch(Index{at_.x} - job_.frame.reach.x + piece.x,
            Index{at_.y} - job_.frame.reach.y + piece.y + k, count_ + piece.width - 1, values[k]);
      for (int i = 0; i < count_; ++i) lines[k][i].start(values[k][i]);
    }
    for (int j = 0; j < piece.width; ++j) {
      for (int k = 0; k < piece.height; ++k) {
        const Real tap = job_.centred_tap(piece.x + j, piece.y + k, channel_, summary_);
        tap_sums[k] += tap;
        for (int i = 0; i < count_; ++i) windows_[i].add(lines[k][i].take(values[k][i + j]), tap);
      }
    }
    const auto width = static_cast<Real>(piece.width);
    for (int k = 0; k < piece.height; ++k) {
      for (int i = 0; i < count_; ++i) {
        lines[k][i].close(1 / width);
        if (k == 0 && piece.x == 0 && piece.y == 0) windows_[i].start(lines[k][i]);
        windows_[i].merge(lines[k][i], tap_sums[k], width);
      }
    }
  }

  const Job& job_;
  typename Job::Summary summary_;
  NppiPoint at_;
  int channel_;
  int count_;
  typename Op::Window windows_[length];
};

}  // namespace cpu

template <class Op>
void run_on_cpu(const MatchingJob<Op>& job) {
  if constexpr (MatchingJob<Op>::may_be_large) {
    if (job.is_large()) return cpu::match_large({job, Op::measure});
  }
  using Stretch = cpu::MatchStretch<Op>;
  typename MatchingJob<Op>::Summary summaries[4];
  for (int c = 0; c < job.layout.computed; ++c)
    summaries[c] = job.summary(cpu::warp_sum([&](int lane) { return job.lane_sums(lane, c); }), c);
  const NppiSize size = job.frame.size;
  const Index area = Index{job.pattern_size.width} * job.pattern_size.height;
  cpu::for_rows(size.height, size.width * (area + 16), [&](int y) {
    for (Index x = 0; x < size.width; x += Stretch::length) {
      for (int c = 0; c < job.layout.computed; ++c)
        Stretch(job, summaries[c], {static_cast<int>(x), y}, c).run();
    }
  });
}

}  // namespace pixmill

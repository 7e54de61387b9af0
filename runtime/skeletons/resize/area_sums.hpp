// Super-sampling on the CPU: the sums of ResizeFrame::average(), in its order, for a whole row.
#pragma once

#include <vector>

#include "core/bordered.hpp"
#include "cpu/prefetch.hpp"
#include "cpu/runs.hpp"
#include "skeletons/resize/job.hpp"

namespace pixmill::cpu {

class AreaSums {
 public:
  AreaSums(const ResizeAxis& axis, int channels);

  // The source's columns that any pixel covers, and where add_row() expects them.
  Span covered() const { return covered_; }
  float* row() { return row_.data(); }

  // Adds that row to each pixel's sum, with the row's share of the footprint.
  void add_row(float share, Ahead ahead);
  // Moves the sums to the runs below, and begins again.
  void finish();

  // For each element: its sum, the last element that went into it, and its footprint's width.
  Run<float> sums, lasts, widths;

 private:
  template <int Lanes>
  void add_pixels(float share, Ahead ahead);

  Index channels_;
  Span covered_{NPP_MAX_32S, 0};
  std::vector<Span> footprints_;
  std::vector<float> shares_;  // of each footprint's columns in turn
  Run<float> row_;
  Run<float> running_;  // Two or three channels are worked on as four.
};

}  // namespace pixmill::cpu

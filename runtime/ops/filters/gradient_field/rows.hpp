#pragma once

#include <vector>

#include "cpu/bordered_rows.hpp"
#include "cpu/parallel.hpp"
#include "ops/filters/gradient_field/field.hpp"

namespace pixmill::cpu {

// Rows of gradients that reach past the ROI on each side.
class GradientRows {
 public:
  GradientRows(const GradientField& field, int reach)
      : field_(field),
        reach_(reach),
        slopes_(field.size.width + 2 * reach),
        source_(field.source, -reach - field.side / 2,
                field.size.width + 2 * reach + field.side - 1),
        across_(slopes_.size() * field.source.channels),
        down_(across_.size()) {}

  // The first is that of column `-reach`. They last until the next call.
  const std::vector<Slope>& row(int y) {
    y = clamped(y, field_.rows.begin, field_.rows.end - 1);
    field_.side == 3 ? differentiate<3>(y) : differentiate<5>(y);
    const int channels = field_.source.channels;
    for (int x = -reach_; x < field_.size.width + reach_; ++x) {
      const int from = clamped(x, field_.columns.begin, field_.columns.end - 1) + reach_;
      Slope steepest{};
      for (int i = from * channels; i < (from + 1) * channels; ++i) {
        steepest = GradientField::steeper(
            steepest, {static_cast<float>(across_[i]), static_cast<float>(down_[i])});
      }
      slopes_[x + reach_] = steepest;
    }
    return slopes_;
  }

 private:
  template <int Side>
  void differentiate(int y) {
    std::ranges::fill(across_, 0);
    std::ranges::fill(down_, 0);
    for (int i = 0; i < Side; ++i) {
      const Npp8u* pixels = source_[y + i - Side / 2];
      for (int j = 0; j < Side; ++j, pixels += field_.source.channels) {
        add(pixels, field_.smoothing<Side>(i) * GradientField::differencing<Side>(j), across_);
        add(pixels, GradientField::differencing<Side>(i) * field_.smoothing<Side>(j), down_);
      }
    }
  }

  static void add(const Npp8u* pixels, int weight, std::vector<Npp16s>& sums) {
    std::transform(sums.begin(), sums.end(), pixels, sums.begin(),
                   [=](Npp16s sum, Npp8u pixel) { return sum + weight * pixel; });
  }

  const GradientField& field_;
  int reach_;
  std::vector<Slope> slopes_;
  BorderedRows<Npp8u> source_;
  std::vector<Npp16s> across_, down_;
};

}  // namespace pixmill::cpu

#pragma once

#include <array>
#include <vector>

#include "cpu/bordered_rows.hpp"
#include "ops/filters/gradient_field/field.hpp"

namespace pixmill::cpu {

// Rows of gradients that reach past the ROI on each side.
class GradientRows {
 public:
  GradientRows(const GradientField& field, int reach)
      : field_(field),
        reach_(reach),
        pixels_(field.size.width + 2 * reach),
        source_(field.side, {field.source, -reach - field.side / 2, pixels_ + field.side - 1}),
        across_(Index{pixels_} * field.source.channels),
        down_(across_.size()) {}

  // The first is that of column `-reach`.
  [[gnu::noinline]] void find(int y, Run<Slope>& slopes) {
    y = clamped(y, field_.rows.begin, field_.rows.end - 1);
    field_.side == 3 ? differentiate<3>(y) : differentiate<5>(y);
    slopes.resize(pixels_);
    with_layout({field_.source.channels, field_.source.channels},
                [&]<int Channels, int /*Computed*/>() { pick_steepest<Channels>(slopes); });
    const int first = greater(field_.columns.begin, -reach_) + reach_;
    const int last = lesser(field_.columns.end, pixels_ - reach_) + reach_ - 1;
    std::fill(slopes.begin(), slopes.begin() + first, slopes[first]);
    std::fill(slopes.begin() + last + 1, slopes.end(), slopes[last]);
  }

 private:
  template <int Side>
  void differentiate(int y) {
    std::array<const Npp8u*, Side> rows;
    for (int i = 0; i < Side; ++i) rows[i] = source_[i][y + i - Side / 2];
    const auto sum = [&](Run<Npp16s>& sums, auto weight_of) {
      write_run(sums.data(), sums.size(), whole_elements, [=, field = field_](int x) {
        Npp16s total = 0;
#pragma GCC unroll 25
        for (int tap = 0; tap < Side * Side; ++tap) {
          const int i = tap / Side, j = tap % Side;
          total += static_cast<Npp16s>(weight_of(field, i, j)) *
                   rows[i][x + Index{j} * field.source.channels];
        }
        return total;
      });
    };
    sum(across_, [](const GradientField& field, int i, int j) {
      return field.smoothing<Side>(i) * GradientField::differencing<Side>(j);
    });
    sum(down_, [](const GradientField& field, int i, int j) {
      return GradientField::differencing<Side>(i) * field.smoothing<Side>(j);
    });
  }

  template <int Channels>
  void pick_steepest(Run<Slope>& slopes) const {
    vectorised(pixels_, [to = slopes.data(), across = across_.data(), down = down_.data()](
                            int /*begin*/, int count) {
      Slope* __restrict out = to;
      for (Index x = 0; x < count; ++x) {
        const auto of = [&](int c) {
          return Slope{static_cast<float>(across[x * Channels + c]),
                       static_cast<float>(down[x * Channels + c])};
        };
        Slope steepest = of(0);
        for (int c = 1; c < Channels; ++c) steepest = GradientField::steeper(steepest, of(c));
        out[x].x = steepest.x, out[x].y = steepest.y;
      }
    });
  }

  const GradientField& field_;
  int reach_, pixels_;
  std::vector<BorderedRows<Npp8u>> source_;  // one for each row of the mask
  Run<Npp16s> across_, down_;
};

}  // namespace pixmill::cpu

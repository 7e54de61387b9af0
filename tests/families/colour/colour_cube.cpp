#include <algorithm>

#include "families/pixels.hpp"

namespace harness {
namespace {

// Uneven levels, which in every third case leave out the darkest and the brightest values.
void draw(Draft& draft) {
  const Numbers counts = draft.choose("aLevels", {{17, 17, 17}, {2, 2, 2}, {4, 6, 3}, {33, 9, 2}});
  const int margin = draft.index % 3 == 2 ? 20 : 0;
  for (const double count : counts) {
    const double gap = (255 - 2 * margin) / (count - 1);
    Numbers levels;
    for (int i = 0; i < count; ++i) {
      const bool is_end = i == 0 || i == count - 1;
      levels.push_back(margin + i * gap + 0.5 + (is_end ? 0 : draft.random.real(-0.3, 0.3) * gap));
    }
    draft.add_table("pLevels", levels);
  }
  Numbers values(static_cast<std::size_t>(counts[0] * counts[1] * counts[2]));
  for (double& value : values) value = static_cast<Npp32u>(draft.random.bits());
  draft.add_table("pValues", values);
}

// The sum over a cell's eight corners.
void interpolate(Case& call) {
  const Array source = input_of(call);
  const std::vector<Array>& axes = call.arguments.at("pLevels");
  const Array& values = call["pValues"];
  write_pixels(call, [&](int x, int y, int c) {
    if (c == 3) return within(source.at(x, y, 3), 0);
    std::array<std::size_t, 3> cell{};
    std::array<double, 3> along{};
    for (int k = 0; k < 3; ++k) {
      const double value = source.at(x, y, k);
      const Array& levels = axes[k];
      while (cell[k] + 2 < levels.count() && levels[cell[k] + 1] <= value) ++cell[k];
      along[k] = std::min(1.0, (value - levels[cell[k]]) / (levels[cell[k] + 1] - levels[cell[k]]));
    }
    double sum = 0;
    for (int corner = 0; corner < 8; ++corner) {
      std::size_t entry = 0;
      double weight = 1;
      for (int k = 2; k >= 0; --k) {
        const int far = corner >> k & 1;
        entry = entry * axes[k].count() + cell[k] + far;
        weight *= far == 1 ? along[k] : 1 - along[k];
      }
      sum += weight * (static_cast<Npp32u>(values[entry]) >> 8 * c & 255);
    }
    return rounded_within(sum, 0.002);
  });
}

const bool added =
    add_family("colour-cube", {8, draw}) && add_reference("LUT_Trilinear", interpolate, is_ours);

}  // namespace
}  // namespace harness

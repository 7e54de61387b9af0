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

const bool added = add_family("colour-cube", {8, draw});

}  // namespace
}  // namespace harness

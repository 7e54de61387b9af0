#include "families/colour/colour_image.hpp"
#include "families/pointwise/alpha.hpp"

namespace harness {
namespace {

// Each channel of the first image has the key's value three times in four.
void draw_colour_key(Draft& draft) {
  choose_roi(draft);
  Array& first = draft.add_image("pSrc1", draft.roi);
  Numbers key;
  for (int c = 0; c < first.channels; ++c) key.push_back(draft.random.integer(0, 255));
  for (std::size_t i = 0; i < first.count(); ++i) {
    if (draft.random.integer(0, 3) != 0) first.set(i, key[i % first.channels]);
  }
  draft.set("nColorKeyConst", key);
}

void compose_unless_keyed(Case& call) {
  const Array& first = call["pSrc1"];
  const Array& second = call["pSrc2"];
  const Array& key = call["nColorKeyConst"];
  const Array before = call["pDst"];
  const auto op = static_cast<int>(call["eAlphaOp"][0]);
  const double a = call["nAlpha1"][0];
  const double b = call["nAlpha2"][0];
  write_pixels(call, [&](int x, int y, int c) {
    bool is_keyed = true;
    for (int k = 0; k < 4; ++k) is_keyed &= first.at(x, y, k) == key[k];
    if (is_keyed || c == 3) return within((is_keyed ? second : before).at(x, y, c), 0);
    return composed_colour(first.depth, op, {first.at(x, y, c), a, second.at(x, y, c), b});
  });
}

const bool added = add_family("colour-key", {colour_cases, draw_colour_key}) &&
                   add_reference("AlphaCompColorKey", compose_unless_keyed, is_ours);

}  // namespace
}  // namespace harness

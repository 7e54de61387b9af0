#include "families/pointwise/operands.hpp"

namespace harness {
namespace {

void draw_transpose(Draft& draft) {
  choose_scene(draft);
  if (draft.index % 4 == 1 && !draft.has_given_roi) draft.roi = {260, 132};  // Whole squares too.
  draft.add_image("pDst", {draft.roi.height, draft.roi.width});
}

const bool added = add_family("transpose", {pointwise_cases, draw_transpose});

}  // namespace
}  // namespace harness

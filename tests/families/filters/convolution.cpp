#include "families/filters/taps.hpp"

namespace harness {
namespace {

// The squares that have kernels of their own come often, to meet many sizes and kinds of taps.
const std::vector<Numbers> masks = {
    {5, 5}, {4, 2}, {3, 3}, {7, 7},  {1, 1}, {5, 5},   {9, 3}, {3, 3}, {15, 15}, {7, 7},   {2, 7},
    {5, 5}, {6, 1}, {3, 3}, {16, 5}, {7, 7}, {1, 4},   {5, 5}, {3, 3}, {7, 7},   {31, 31}, {5, 3},
    {3, 3}, {5, 5}, {7, 7}, {3, 5},  {3, 1}, {60, 44}, {5, 5}, {3, 3}, {7, 7},   {1030, 1}};

// Pieces of whole rows and parts of a row, with each kind of integer taps.
constexpr VastWindow vast_masks[] = {
    {{101, 60}, {66, 2}}, {{461, 3}, {5, 34}}, {{89, 71}, {9, 5}}, {{470, 2}, {66, 3}}};

void draw(Draft& draft) {
  const Numbers sides = draft.choose("oKernelSize", usual_or_vast(draft, masks, vast_masks));
  const NppiSize mask{static_cast<int>(sides[0]), static_cast<int>(sides[1])};
  const NppiPoint anchor{draw_anchor(draft, mask.width), draw_anchor(draft, mask.height)};
  draft.set("oAnchor", {1.0 * anchor.x, 1.0 * anchor.y});
  draw_taps_and_source(draft, mask, anchor);
}

void convolve_mask(Case& call) {
  convolve(call, call.pair<NppiSize>("oKernelSize"), call.pair<NppiPoint>("oAnchor"));
}

const bool added =
    add_family("convolution",
               {static_cast<int>(masks.size()), draw, nullptr, std::size(vast_masks)}) &&
    add_references({"Filter", "Filter32f", "FilterBorder", "FilterBorder32f"}, convolve_mask);

}  // namespace
}  // namespace harness

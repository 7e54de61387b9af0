#include "families/filters/taps.hpp"

namespace harness {
namespace {

// Around the 5 and 9 that have kernels of their own.
const std::vector<Numbers> lengths = {{5},  {9}, {15}, {3},  {1}, {4}, {7}, {5}, {2},   {3},
                                      {10}, {5}, {6},  {33}, {8}, {3}, {5}, {9}, {1030}};

bool is_along_row(const Function& function) {
  return std::string_view(function.op).starts_with("FilterRow");
}

void draw_line(Draft& draft) {
  const auto length = static_cast<int>(draft.choose("nMaskSize", lengths)[0]);
  const int anchor = draw_anchor(draft, length);
  draft.set("nAnchor", {1.0 * anchor});
  if (length == 3 || length == 5 || length == 7) {
    draft.result.traits.insert("short");
    if (anchor != length / 2) draft.result.traits.insert("short and off centre");
  }
  if (is_along_row(*draft.result.function)) {
    draw_taps_and_source(draft, {length, 1}, {anchor, 0});
  } else {
    draw_taps_and_source(draft, {1, length}, {0, anchor});
  }
  Array& taps = draft.result["pKernel"];
  for (std::size_t i = 0; i < taps.count(); ++i) {
    if (draft.benchmark || draft.index % 2 == 0) taps.set(i, std::abs(taps[i]));
    if (taps[i] < 0) draft.result.traits.insert("negative taps");
  }
}

void convolve_line(Case& call) {
  const auto length = static_cast<int>(call["nMaskSize"][0]);
  const auto anchor = static_cast<int>(call["nAnchor"][0]);
  if (is_along_row(*call.function)) return convolve(call, {length, 1}, {anchor, 0});
  convolve(call, {1, length}, {0, anchor});
}

const bool added = add_family("row_or_column", {static_cast<int>(lengths.size()), draw_line}) &&
                   add_references({"FilterRow", "FilterColumn"}, convolve_line);

}  // namespace
}  // namespace harness

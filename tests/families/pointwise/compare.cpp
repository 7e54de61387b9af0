#include "families/pointwise/operands.hpp"

namespace harness {
namespace {

// A pixel passes only if all its channels do, so most lie on one side of their counterparts.
void draw_compare(Draft& draft) {
  choose_scene(draft);
  draw_operands(draft);
  const bool has_constants = draft.result.has("aConstants");
  Array& first = draft.result[has_constants ? "pSrc" : "pSrc1"];
  const Array& second = draft.result[has_constants ? "aConstants" : "pSrc2"];
  double side = 0;
  for (std::size_t i = 0; i < first.count(); ++i) {
    const std::size_t channel = i % first.channels;
    if (channel == 0) side = draft.random.integer(-1, 1);
    if (draft.random.integer(0, 7) == 0) continue;
    first.set(i, second[has_constants ? channel % second.count() : i] + side);
  }
}

bool holds(int comparison, double a, double b) {
  switch (comparison) {
    case NPP_CMP_LESS:
      return a < b;
    case NPP_CMP_LESS_EQ:
      return a <= b;
    case NPP_CMP_EQ:
      return a == b;
    case NPP_CMP_GREATER_EQ:
      return a >= b;
    default:
      return a > b;
  }
}

void compare(Case& call) {
  const bool has_constants = call.has("aConstants");
  const Parameter& source = call.parameter(has_constants ? "pSrc" : "pSrc1");
  const Array& first = call[source.name];
  const Array& second = call[has_constants ? "aConstants" : "pSrc2"];
  const bool is_ordering = call.has("eComparison");
  const double setting = call[is_ordering ? "eComparison" : "nEpsilon"][0];
  write_pixels(call, [&](int x, int y, int) {
    for (int c = 0; c < computed_channels(source); ++c) {
      const double a = first.at(x, y, c);
      const double b = has_constants ? second[c] : second.at(x, y, c);
      if (!(is_ordering ? holds(static_cast<int>(setting), a, b)
                        : std::abs(static_cast<float>(a - b)) <= setting))
        return 0;
    }
    return 255;
  });
}

const bool added = add_family("compare", {pointwise_cases, draw_compare}) &&
                   add_references({"Compare", "CompareC", "CompareEqualEps", "CompareEqualEpsC"},
                                  compare, is_ours);

}  // namespace
}  // namespace harness

#include "families/morphology/masks.hpp"

namespace harness {
namespace {

Array result_of(Case call, Reference reference) {
  reference(call);
  return call["pDst"];
}

template <Reference First, Reference Second>
void in_turn(Case& call) {
  Case second = call;
  second["pSrc"] = result_of(call, First);
  if (call["eBorderType"][0] == double{NPP_BORDER_NONE})
    second["eBorderType"].set(0, NPP_BORDER_REPLICATE);
  call["pDst"] = result_of(second, Second);
}

constexpr Reference opening = in_turn<erode, dilate>;
constexpr Reference closing = in_turn<dilate, erode>;

void unchanged(Case& call) {
  const Array& source = call["pSrc"];
  write_pixels(call, [&](int x, int y, int c) { return source.at(x, y, c); });
}

template <Reference From, Reference Taken>
void difference(Case& call) {
  const Array from = result_of(call, From);
  const Array taken = result_of(call, Taken);
  write_pixels(call, [&](int x, int y, int c) { return from.at(x, y, c) - taken.at(x, y, c); });
}

const bool added = add_reference("MorphOpenBorder", opening) &&
                   add_reference("MorphCloseBorder", closing) &&
                   add_reference("MorphTopHatBorder", difference<unchanged, opening>) &&
                   add_reference("MorphBlackHatBorder", difference<closing, unchanged>) &&
                   add_reference("MorphGradientBorder", difference<dilate, erode>);

}  // namespace
}  // namespace harness

#include "families/windows.hpp"

#include <algorithm>

namespace harness {
namespace {

// Eleven, to meet every size and mask. Most are the one type that NPP can judge.
const std::vector<Numbers> border_types = {
    {NPP_BORDER_REPLICATE}, {NPP_BORDER_REPLICATE}, {NPP_BORDER_MIRROR},    {NPP_BORDER_REPLICATE},
    {NPP_BORDER_REPLICATE}, {NPP_BORDER_CONSTANT},  {NPP_BORDER_REPLICATE}, {NPP_BORDER_WRAP},
    {NPP_BORDER_REPLICATE}, {NPP_BORDER_NONE},      {NPP_BORDER_REPLICATE}};

bool takes(const Function& function, std::string_view name) {
  return std::ranges::any_of(function.parameters, [&](const auto& p) { return p.name == name; });
}

// Negative where the constant is seen.
int fold(NppiBorderType type, int position, int length) {
  while (position < 0 || position >= length) {
    if (type == NPP_BORDER_CONSTANT) return -1;
    if (type == NPP_BORDER_WRAP) {
      position += position < 0 ? length : -length;
    } else if (type == NPP_BORDER_MIRROR && length > 1) {
      position = position < 0 ? -position : 2 * (length - 1) - position;
    } else {
      position = std::clamp(position, 0, length - 1);
    }
  }
  return position;
}

}  // namespace

int draw_anchor(Draft& draft, int side) {
  const std::array places{side / 2, 0, side - 1, draft.random.integer(0, side - 1)};
  return draft.benchmark ? places[0] : draft.random.pick(places);
}

std::vector<Numbers> usual_or_vast(Draft& draft, const std::vector<Numbers>& usual,
                                   std::span<const VastWindow> vast) {
  const int turn = draft.index - case_count(*draft.result.function);
  if (turn < 0 || turn >= std::ssize(vast) || draft.has_given_roi) return usual;
  draft.roi = vast[turn].roi;
  draft.content = Content::noise;
  return {{1.0 * vast[turn].window.width, 1.0 * vast[turn].window.height}};
}

Array& draw_windowed_source(Draft& draft, Reach reach) {
  const bool has_border = takes(*draft.result.function, "eBorderType");
  const double type = has_border ? draft.choose("eBorderType", border_types)[0] : 0;
  if (has_border && type != double{NPP_BORDER_REPLICATE})
    draft.result.traits.insert("other border");
  if (type != double{NPP_BORDER_NONE}) {
    const bool is_whole_image = draft.benchmark || draft.index % 3 == 0;
    for (int* margin : {&reach.left, &reach.top, &reach.right, &reach.bottom}) {
      *margin = is_whole_image ? 0 : draft.random.integer(0, std::min(*margin, 20) + 2);
    }
  }
  // Then the image ends where the ROI does.
  if (type != double{NPP_BORDER_NONE} && !takes(*draft.result.function, "oSrcSize")) {
    reach.right = reach.bottom = 0;
  }
  const NppiSize size{reach.left + draft.roi.width + reach.right,
                      reach.top + draft.roi.height + reach.bottom};
  if (has_border) draft.set("oSrcOffset", {1.0 * reach.left, 1.0 * reach.top});
  if (takes(*draft.result.function, "oSrcSize"))
    draft.set("oSrcSize", {1.0 * size.width, 1.0 * size.height});
  return draft.add_image("pSrc", size, {reach.left, reach.top});
}

WindowedSource::WindowedSource(const Case& call)
    : image_(call["pSrc"]),
      type_(call.has("eBorderType") ? static_cast<NppiBorderType>(call["eBorderType"][0])
                                    : NPP_BORDER_NONE),
      offset_(image_.origin) {}

double WindowedSource::at(int x, int y, int channel) const {
  if (type_ == NPP_BORDER_NONE) return image_.at(x, y, channel);
  const int column = fold(type_, x + offset_.x, image_.size.width);
  const int row = fold(type_, y + offset_.y, image_.size.height);
  return column < 0 || row < 0 ? 0 : image_.at(column - offset_.x, row - offset_.y, channel);
}

}  // namespace harness

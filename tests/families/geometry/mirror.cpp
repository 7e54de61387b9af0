#include "families/geometry/geometry.hpp"
#include "families/pixels.hpp"

namespace harness {
namespace {

// Most cases have even sides, which NPP needs in place, and some a width that whole words fill.
void draw_mirror(Draft& draft) {
  const int entries = has_parameter(draft, "pBatchList") ? choose_entries(draft) : 1;
  auto& [width, height] = draft.roi;
  if (draft.index % 4 == 1) width += -width & 15;
  if (draft.index % 4 != 3) width += width % 2;
  if (draft.index % 4 < 2) height += height % 2;
  if (width % 2 != 0 || height % 2 != 0) draft.result.traits.insert("odd-side");
  for (const Parameter& parameter : draft.result.function->parameters) {
    for (int i = 0; parameter.is_image() && i < entries; ++i)
      draft.add_image(parameter.name, draft.roi);
  }
}

void mirror(Case& call) {
  const Parameter& output = output_of(call);
  const std::vector<Array> sources = call.arguments.at(call.has("pSrc") ? "pSrc" : "pSrcDst");
  const auto [width, height] = call.roi();
  const auto axis = static_cast<NppiAxis>(call["flip"][0]);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    Array& image = call.arguments.at(output.name)[i];
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const int from_x = axis == NPP_HORIZONTAL_AXIS ? x : width - 1 - x;
        const int from_y = axis == NPP_VERTICAL_AXIS ? y : height - 1 - y;
        for (int c = 0; c < computed_channels(output); ++c) {
          image.set(image.index(x, y, c), sources[i].at(from_x, from_y, c));
        }
      }
    }
  }
}

const bool added = add_family("mirror", {24, draw_mirror}) && add_reference("Mirror", mirror) &&
                   add_reference("MirrorBatch", mirror);

}  // namespace
}  // namespace harness

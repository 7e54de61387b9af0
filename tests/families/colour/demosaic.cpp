#include <cmath>

#include "families/colour/colour_image.hpp"

namespace harness {
namespace {

void draw_mosaic(Draft& draft) {
  choose_roi(draft);
  const NppiSize roi{draft.roi.width + draft.roi.width % 2,
                     draft.roi.height + draft.roi.height % 2};
  const int offset = draft.index % 5 == 4 ? 2 : 0;
  const int beyond = draft.index % 3 == 2 ? 3 : 0;
  const NppiSize whole{offset + roi.width + beyond, offset + roi.height + beyond};
  if (offset != 0) draft.result.traits.insert("offset");
  if (std::min(whole.width, whole.height) == 2) draft.result.traits.insert("one cell");
  draft.add_image("pSrc", whole);
  draft.add_image("pDst", roi);
  draft.set("oSrcSize", {1.0 * whole.width, 1.0 * whole.height});
  draft.set("oSrcROI", {1.0 * offset, 1.0 * offset, 1.0 * roi.width, 1.0 * roi.height});
}

double demosaiced(const Case& call, int x, int y, int c) {
  const Array& in = call["pSrc"];
  const std::string_view cell =
      std::array{"BGGR", "RGGB", "GBRG", "GRBG"}[static_cast<int>(call["eGrid"][0])];
  const auto colour = [&](int dx, int dy) { return cell[(y + dy) % 2 * 2 + (x + dx) % 2]; };
  const auto mirror = [](double i, int size) {
    while (i < 0 || i >= size) i = i < 0 ? -i : 2 * size - 2 - i;
    return static_cast<int>(i);
  };
  const auto at = [&](int dx, int dy) {
    return in.at(mirror(call["oSrcROI"][0] + x + dx, in.size.width),
                 mirror(call["oSrcROI"][1] + y + dy, in.size.height));
  };
  const auto mean = [](double a, double b) { return std::floor((a + b) / 2); };
  const char wanted = "RGB"[c];
  if (colour(0, 0) == wanted) return at(0, 0);
  const double across = mean(at(-1, 0), at(1, 0));
  const double down = mean(at(0, -1), at(0, 1));
  if (wanted == 'G') {
    const auto real = [&](int dx, int dy) { return static_cast<float>(at(dx, dy)); };
    const auto bend = [&](int dx, int dy) {
      return std::abs(real(0, 0) - (real(-dx, -dy) + real(dx, dy)) / 2);
    };
    const float lead = bend(2, 0) - bend(0, 2);
    return lead < 0 ? across : lead > 0 ? down : mean(across, down);
  }
  if (colour(1, 1) != wanted) return colour(1, 0) == wanted ? across : down;
  const int turn = y % 2 == 1 ? 1 : -1;
  return mean(mean(at(-1, -1), at(turn, -turn)), mean(at(-turn, turn), at(1, 1)));
}

void demosaic(Case& call) {
  Array& out = call["pDst"];
  for (int i = 0; i < static_cast<int>(out.count()); ++i) {
    const int c = i % out.channels;
    const int pixel = i / out.channels;
    out.set(i, c == 3 ? call["nAlpha"][0]
                      : demosaiced(call, pixel % out.size.width, pixel / out.size.width, c));
  }
}

const bool added =
    add_family("mosaic", {2 * colour_cases, draw_mosaic}) && add_reference("CFAToRGB", demosaic);

}  // namespace
}  // namespace harness

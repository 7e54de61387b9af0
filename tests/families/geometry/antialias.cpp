#include <cmath>

#include "families/geometry/sampler.hpp"
#include "families/geometry/sides.hpp"
#include "families/pixels.hpp"

namespace harness {
namespace {

void draw_antialias(Draft& draft) {
  Sides sides = draw_sides(draft, NPPI_INTER_LANCZOS, false);
  add_images(draft, sides);
  draft.set("oSrcSize", numbers_of(sides.source));
  sides.from.width = std::min(sides.from.width, sides.source.width - sides.from.x);
  sides.from.height = std::min(sides.from.height, sides.source.height - sides.from.y);
  draft.set("oSrcROI", numbers_of(sides.from));
  if (sides.from.width < sides.source.width || sides.from.y > 0)
    draft.result.traits.insert("part-of-source");
  const auto [width, height] = sides.destination;
  draft.set("oDstROI", numbers_of(whole(sides.destination)));
  draft.set("nXFactor", {1.0 * width / sides.from.width});
  draft.set("nYFactor", {1.0 * height / sides.from.height});
  draft.add_array("pBuffer", Depth::k32f, {width, sides.from.height}, 1);
}

// Pixel `i` of a line of `length` pixels, once scaled by `factor`.
template <class At>
double filtered(int i, double factor, int length, At at) {
  const double centre = (i + 0.5) / factor - 0.5;
  const double lobe = std::max(1.0, 1 / factor);
  double sum = 0;
  double total = 0;
  for (int k = std::max(0, static_cast<int>(centre - 3 * lobe));
       k < length && k < centre + 3 * lobe; ++k) {
    const double weight = lanczos(std::abs(k - centre) / lobe);
    sum += weight * at(k);
    total += weight;
  }
  return sum / total;
}

void antialias(Case& call) {
  const Array& source = call["pSrc"];
  Array& destination = call["pDst"];
  const NppiRect from = rect_of(call["oSrcROI"]);
  const NppiRect to = rect_of(call["oDstROI"]);
  const double x_factor = call["nXFactor"][0];
  const double y_factor = call["nYFactor"][0];
  Numbers column(from.height);
  for (int c = 0; c < computed_channels(call.parameter("pDst")); ++c) {
    for (int x = 0; x < to.width; ++x) {
      for (int y = 0; y < from.height; ++y) {
        column[y] = filtered(x, x_factor, from.width,
                             [&](int k) { return source.at(from.x + k, from.y + y, c); });
      }
      for (int y = 0; y < to.height; ++y) {
        const double value = filtered(y, y_factor, from.height, [&](int k) { return column[k]; });
        destination.allow(destination.index(x, y, c), rounded_within(value, 0.002));
      }
    }
  }
}

const bool added = add_family("antialias", {geometry_cases, draw_antialias}) &&
                   add_reference("ResizeAdvanced", antialias);

}  // namespace
}  // namespace harness

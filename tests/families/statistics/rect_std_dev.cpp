#include "families/statistics/integral.hpp"

namespace harness {
namespace {

// Real tables, of a picture that only they show.
void draw_deviation(Draft& draft) {
  const Numbers rect =
      draft.choose("oRect", {{0, 0, 5, 5}, {2, 1, 7, 3}, {0, 0, 1, 1}, {1, 2, 40, 30}});
  const NppiSize size{draft.roi.width + static_cast<int>(rect[0] + rect[2]),
                      draft.roi.height + static_cast<int>(rect[1] + rect[3])};
  Array& sums = draft.add_image("pSrc", size);
  Array pixels(Depth::k8u, size, 1, sums.stored_rows());
  const int darkest = draft.content == Content::ties ? 253 : 0;
  for (std::size_t i = 0; i < pixels.count(); ++i)
    pixels.set(i, draft.random.integer(darkest, 255));
  write_table(sums, pixels, 1, 0);
  write_table(draft.add_image("pSqr", size), pixels, 2, 0);
}

void deviation(Case& call) {
  const auto rect = read_as<NppiRect>(call["oRect"].bytes.data());
  const double area = 1.0 * rect.width * rect.height;
  const Array& sums = call["pSrc"];
  const Array& squares = call["pSqr"];
  const bool is_scaled = call.has("nScaleFactor");
  const double scale = is_scaled ? std::exp2(-call["nScaleFactor"][0]) : 1;
  write_pixels(call, [&](int x, int y, int) {
    const auto inside = [&](const Array& table) {
      const int left = x + rect.x;
      const int top = y + rect.y;
      const double sum = table.at(left + rect.width, top + rect.height) -
                         table.at(left + rect.width, top) - table.at(left, top + rect.height) +
                         table.at(left, top);
      return is_float(table.depth) ? sum : std::fmod(sum + 0x1p34, 0x1p32);
    };
    const double variance = (inside(squares) * area - inside(sums) * inside(sums)) / (area * area);
    const double result = std::sqrt(std::fmax(0, variance));
    return is_scaled ? std::nearbyint(std::trunc(result) * scale) : result;
  });
}

const bool added = add_family("deviation", {default_cases, draw_deviation}) &&
                   add_reference("RectStdDev", deviation);

}  // namespace
}  // namespace harness

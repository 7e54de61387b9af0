// Flood fills of every form.
#include <algorithm>

#include "families/regions/pictures.hpp"

namespace harness {
namespace {

bool is_around_seed(const Function& function) {
  return std::string_view(function.op).starts_with("FloodFillGradient");
}

// Levels lie at either end of the type's range. With limits each is two values, and another
// channel spoils a pixel now and then.
void draw_flood_fill(Draft& draft) {
  choose_region_roi(draft);
  const Parameter& image = draft.result.parameter("pSrcDst");
  const double base = draft.index % 4 < 2 ? 0 : highest(image.depth) - 40;
  const bool has_limits = takes(draft, "aMin");
  const Numbers levels = draw_picture(draft, draft.roi, draft.index);
  Numbers pixels;
  for (const double level : levels) {
    for (int c = 0; c < image.channels; ++c) {
      const bool is_spoilt = c > 0 && draft.random.integer(0, 999) == 0;
      pixels.push_back(base + c + (is_spoilt ? 37 : 10 * level) +
                       draft.random.integer(0, has_limits));
    }
  }
  add_picture(draft, "pSrcDst", draft.roi, pixels);
  const Grid grid(draft.roi);
  const int seed = draft.random.integer(0, grid.count() - 1);
  draft.set("oSeed", {1.0 * grid.x(seed), 1.0 * grid.y(seed)});
  if (draft.benchmark || draft.index % 3 == 1) leave_out(draft, "pConnectedRegion");
  if (!has_limits) return;
  Numbers low, high;
  for (int c = 0; c < image.channels; ++c) {
    const double least = base + c + 10 * (draft.index == 7 ? 3 - levels[seed] : levels[seed]);
    const bool is_relative = is_around_seed(*draft.result.function);
    low.push_back(is_relative ? 3 + c : least);
    high.push_back(!is_relative ? least + 1 : draft.index % 5 == 1 ? 200 : 1);
  }
  draft.set("aMin", low);
  draft.set("aMax", high);
}

Numbers pixels_that_fit(const Case& call, int seed) {
  const Array& image = call["pSrcDst"];
  Numbers fits(Grid(image.size).count(), 1);
  for (int c = 0; c < image.channels; ++c) {
    const double own = image[seed * image.channels + c];
    double low = call.has("aMin") ? call["aMin"][c] : own;
    double high = call.has("aMax") ? call["aMax"][c] : own;
    if (is_around_seed(*call.function)) std::tie(low, high) = std::pair(own - low, own + high);
    for (std::size_t i = 0; i < fits.size(); ++i) {
      if (const double value = image[i * image.channels + c]; value < low || value > high)
        fits[i] = 0;
    }
  }
  return fits;
}

void fill(Case& call) {
  Array& image = call["pSrcDst"];
  const Grid grid(call, image.size);
  const auto [x, y] = call.pair<NppiPoint>("oSeed");
  const int seed = y * image.size.width + x;
  const Numbers fits = pixels_that_fit(call, seed);
  const std::vector<int> firsts = grid.first_pixels(fits);
  const auto is_filled = [&](int i) {
    return fits[seed] != 0 ? firsts[i] == firsts[seed] : i == seed;
  };
  Numbers seed_value(3);
  for (int c = 0; c < image.channels; ++c) seed_value[c] = image.at(x, y, c);
  const Array& inner = call["aNewValues"];
  const Array& outer = call.has("aBoundaryValues") ? call["aBoundaryValues"] : inner;
  Box box;
  for (int i = 0; i < grid.count(); ++i) {
    if (!is_filled(i)) continue;
    box.add(grid.x(i), grid.y(i));
    bool is_inner = true;
    Grid(image.size).around(i, [&](int other) { is_inner = is_inner && is_filled(other); });
    for (int c = 0; c < image.channels; ++c)
      image.set(i * image.channels + c, (is_inner ? inner : outer)[c]);
  }
  if (!is_given(call, "pConnectedRegion")) return;
  Array& region = call["pConnectedRegion"];
  int field = 0;
  for (const int number : {box.left, box.top, box.right, box.bottom, box.count})
    region.set(field++, number);
  for (const double value : seed_value) region.set(field++, value);
}

const bool added =
    add_family("flood-fill", {14, draw_flood_fill}) &&
    add_references({"FloodFill", "FloodFillBoundary", "FloodFillRange", "FloodFillRangeBoundary",
                    "FloodFillGradient", "FloodFillGradientBoundary"},
                   fill);

}  // namespace
}  // namespace harness

#include "families/filters/separable.hpp"

namespace harness {
namespace {

bool shrinks(const Case& call) {
  return call.function->op == std::string_view("FilterGaussPyramidLayerDownBorder");
}

int nearest_source(int position, double rate) {
  return static_cast<int>(std::floor(static_cast<float>(position) / static_cast<float>(rate)));
}

void draw(Draft& draft) {
  draft.draw_if_taken("nRate");
  const double rate = draft.result["nRate"][0];
  const int radius = draw_separable_taps(draft, {{5}, {3}, {9}, {7}});
  Array& taps = draft.result["pKernel"];
  if (draft.index % 2 == 0) {
    draft.result.traits.insert("smoothing");
  } else {
    for (std::size_t i = 0; i < taps.count(); ++i) taps.set(i, i == taps.count() / 2 ? 1 : 0);
  }
  // The size that was asked for is the larger layer's.
  const NppiSize larger = draft.roi;
  const NppiSize smaller{nearest_source(larger.width - 1, rate) + 1,
                         nearest_source(larger.height - 1, rate) + 1};
  draft.roi = shrinks(draft.result) ? larger : smaller;
  draw_windowed_source(draft, {radius, radius, radius + 1, radius + 1});
  draft.roi = shrinks(draft.result) ? smaller : larger;
}

void layer(Case& call) {
  const WindowedSource in(call);
  const Numbers taps = numbers_of(call["pKernel"]);
  const double rate = call["nRate"][0];
  write_pixels(call, [&](int x, int y, int c) -> double {
    if (!shrinks(call)) {
      return separable_sum(taps, [&](int dx, int dy) {
        return in.at(nearest_source(x + dx, rate), nearest_source(y + dy, rate), c);
      });
    }
    // Between the values at the pixels on either side of a position.
    const auto blend = [&](int pixel, auto value_at) -> double {
      const float position = static_cast<float>(pixel) * static_cast<float>(rate);
      const auto before = static_cast<int>(position);
      const double share = position - std::floor(position);
      return share == 0 ? value_at(before)
                        : (1 - share) * value_at(before) + share * value_at(before + 1);
    };
    return blend(y, [&](int row) {
      return blend(x, [&](int column) {
        return separable_sum(taps, [&](int dx, int dy) { return in.at(column + dx, row + dy, c); });
      });
    });
  });
}

const bool added =
    add_family("pyramid", {default_cases, draw}) &&
    add_references({"FilterGaussPyramidLayerDownBorder", "FilterGaussPyramidLayerUpBorder"}, layer);

}  // namespace
}  // namespace harness

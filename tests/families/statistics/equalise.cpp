#include <algorithm>
#include <numeric>

#include "families/pixels.hpp"

namespace harness {
namespace {

const std::vector<Numbers> grids = {{3, 2}, {1, 1}, {2, 2}, {8, 8}, {1, 5}, {4, 1}, {2, 3}, {5, 2}};

using Counts = std::vector<long>;

void draw(Draft& draft) {
  if (!name_has(*draft.result.function, "CLAHE")) return;
  const Numbers grid = draft.choose("oGrid", grids);
  // Tiles that fit exactly need no padding.
  if (draft.index % 4 == 2 && !draft.has_given_roi)
    draft.roi = {static_cast<int>(grid[0]) * 41, static_cast<int>(grid[1]) * 30};
}

int mirrored(int place, int side) {
  while (side > 1 && place >= side) place = std::abs(2 * side - 2 - place);
  return side > 1 ? place : 0;
}

Counts counts_of(const Array& image, NppiSize size, NppiRect part) {
  Counts counts(static_cast<std::size_t>(highest(image.depth)) + 1);
  for (int y = part.y; y < part.y + part.height; ++y) {
    for (int x = part.x; x < part.x + part.width; ++x)
      ++counts[static_cast<std::size_t>(
          image.at(mirrored(x, size.width), mirrored(y, size.height)))];
  }
  return counts;
}

std::vector<float> levels_of(Counts counts) {
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  const float scale = static_cast<float>(counts.size() - 1) / static_cast<float>(counts.back());
  std::vector<float> levels;
  for (const long count : counts) levels.push_back(std::rint(static_cast<float>(count) * scale));
  return levels;
}

void equalise(Case& call) {
  const Array source = input_of(call);
  const NppiSize size = call.roi();
  Counts counts = counts_of(source, size, {0, 0, size.width, size.height});
  *std::ranges::find_if(counts, [](long count) { return count > 0; }) = 0;
  const bool is_flat = std::ranges::max(counts) == 0;
  const std::vector<float> levels = levels_of(counts);
  write_pixels(call, [&](int x, int y, int) -> double {
    return is_flat ? source.at(x, y) : levels[static_cast<std::size_t>(source.at(x, y))];
  });
}

void clip(Counts& counts, long limit) {
  long excess = 0;
  for (long& count : counts) {
    excess += std::max(count - limit, 0L);
    count = std::min(count, limit);
  }
  for (long& count : counts) count += excess / std::ssize(counts);
  const long left = excess % std::ssize(counts);
  for (long i = 0; i < left; ++i) ++counts[i * (std::ssize(counts) / left)];
}

void equalise_tiles(Case& call) {
  const Array source = input_of(call);
  const NppiSize size = call.roi();
  const auto grid = call.pair<NppiSize>("oGrid");
  const bool fits = size.width % grid.width == 0 && size.height % grid.height == 0;
  const auto side = [&](int pixels, int tiles) {
    return (fits ? pixels : pixels + tiles - pixels % tiles) / tiles;
  };
  const NppiSize tile{side(size.width, grid.width), side(size.height, grid.height)};
  std::vector<std::vector<float>> tables;
  for (int i = 0; i < grid.width * grid.height; ++i) {
    Counts counts = counts_of(
        source, size,
        {i % grid.width * tile.width, i / grid.width * tile.height, tile.width, tile.height});
    const double limit =
        call["nClipLimit"][0] * tile.width * tile.height / (highest(source.depth) + 1);
    if (limit > 0) clip(counts, std::max(static_cast<long>(limit), 1L));
    tables.push_back(levels_of(counts));
  }
  write_pixels(call, [&](int x, int y, int) {
    const double across = std::clamp(1.0 * x / tile.width - 0.5, 0.0, grid.width - 1.0);
    const double down = std::clamp(1.0 * y / tile.height - 0.5, 0.0, grid.height - 1.0);
    const auto tent = [](double distance) { return std::max(1 - std::abs(distance), 0.0); };
    double sum = 0;
    auto table = tables.begin();
    for (int row = 0; row < grid.height; ++row) {
      for (int column = 0; column < grid.width; ++column)
        sum += tent(down - row) * tent(across - column) *
               (*table++)[static_cast<std::size_t>(source.at(x, y))];
    }
    return rounded_within(sum, 2e-6 * highest(source.depth));
  });
}

const bool added = add_family("equalise", {static_cast<int>(grids.size()), draw}) &&
                   add_reference("Equalize", equalise) &&
                   add_reference("EqualizeCLAHE", equalise_tiles);

}  // namespace
}  // namespace harness

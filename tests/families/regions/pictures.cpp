#include "families/regions/pictures.hpp"

#include <algorithm>
#include <cmath>

namespace harness {
namespace {

// One pixel wide, as is the gap between its turns.
bool is_on_spiral(int x, int y, NppiSize size) {
  const int ring = std::min({x, y, size.width - 1 - x, size.height - 1 - y});
  return (ring % 2 == 0) != (x == ring && y == ring + 1);
}

bool is_on_snake(int along, int across, int length) {
  return across % 2 == 0 || along == (across % 4 == 1 ? length - 1 : 0);
}

}  // namespace

void choose_region_roi(Draft& draft) {
  if (!draft.has_given_roi && draft.index % 3 == 2)
    draft.roi = {draft.random.integer(65, 140), draft.random.integer(65, 100)};
}

Numbers draw_picture(Draft& draft, NppiSize size, int turn) {
  const double across = draft.random.real(0.1, 0.4);
  const double down = draft.random.real(0.1, 0.4);
  const auto level = [&](int x, int y) -> double {
    switch (turn % 7) {
      case 0:
        return draft.random.integer(0, 99) < 55;
      case 1:
        return std::floor(2 + 0.99 * (std::sin(x * across + y * 0.07) + std::sin(y * down)));
      case 2:
        return is_on_spiral(x, y, size);
      case 3:
        return is_on_snake(x, y, size.width);
      case 4:
        return is_on_snake(y, x, size.height);
      case 5:
        return (x + y) % 2;
      default:
        return turn % 2;
    }
  };
  const Grid grid(size);
  Numbers levels(grid.count());
  for (int i = 0; i < grid.count(); ++i) levels[i] = level(grid.x(i), grid.y(i));
  return levels;
}

Array& add_picture(Draft& draft, const std::string& name, NppiSize size, const Numbers& numbers) {
  const Parameter& image = draft.result.parameter(name);
  return draft.result.arguments[name].emplace_back(image.depth, numbers, size.height,
                                                   image.channels);
}

Array& add_list(Draft& draft, const std::string& name, int count) {
  const Parameter& list = draft.result.parameter(name);
  return draft.add_array(name, list.depth, {std::max(count, 1) * list.numbers, 1}, 1);
}

void leave_out(Draft& draft, const std::string& name) { draft.result.arguments[name] = {}; }

bool is_given(const Case& call, const std::string& name) {
  return call.has(name) && !call.arguments.at(name).empty();
}

bool takes(const Draft& draft, std::string_view name) {
  return std::ranges::any_of(draft.result.function->parameters,
                             [&](const Parameter& parameter) { return parameter.name == name; });
}

std::vector<NppiSize> draw_frame_sizes(Draft& draft) {
  if (!takes(draft, "nBatchSize")) return {draft.roi};
  std::vector<NppiSize> sizes(static_cast<int>(draft.choose("nBatchSize", {{2}, {2}, {3}, {1}})[0]),
                              draft.roi);
  for (std::size_t i = 1; takes(draft, "oMaxSizeROI") && !draft.benchmark && i < sizes.size(); ++i)
    sizes[i] = {draft.random.integer(1, draft.roi.width),
                draft.random.integer(1, draft.roi.height)};
  return sizes;
}

std::vector<int> Grid::first_pixels(const Numbers& values) const {
  std::vector<int> firsts(count(), -1);
  std::vector<int> waiting;
  for (int first = 0; first < count(); ++first) {
    const auto reach = [&](int i) {
      if (firsts[i] >= 0 || values[i] != values[first]) return;
      firsts[i] = first;
      waiting.push_back(i);
    };
    for (reach(first); !waiting.empty();) {
      const int i = waiting.back();
      waiting.pop_back();
      around(i, reach);
    }
  }
  return firsts;
}

Numbers numbers_of(const Array& array) {
  Numbers numbers(array.count());
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = array[i];
  return numbers;
}

void Box::add(int x, int y) {
  if (count == 0) *this = {0, x, y, x, y};
  *this = {count + 1, std::min(left, x), std::min(top, y), std::max(right, x), std::max(bottom, y)};
}

}  // namespace harness

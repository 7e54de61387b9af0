#include <algorithm>
#include <cmath>
#include <numbers>

#include "families/filters/slopes.hpp"

namespace harness {
namespace {

// These have an image that spans many of the GPU's tiles each way.
constexpr int serpent_case = 4;
constexpr int large_noise_case = 19;

// A faint band that winds down the image, bright only where it ends, and one that lies alone.
void paint_serpent(Array& image) {
  const auto [width, height] = image.size;
  for (std::size_t i = 0; i < image.count(); ++i) {
    const int x = static_cast<int>(i / image.channels % width);
    const int y = static_cast<int>(i / image.channels / width);
    const int bend = y / 64 % 2 == 0 ? width - 40 : 20;
    const bool in_band =
        x >= 20 && x < width - 20 && y >= 8 && (y % 64 < 24 || (x >= bend && x < bend + 20));
    const int glow = std::max(0, 60 - std::abs(x - width / 2) - std::abs(y - 8));
    image.set(i, in_band ? 10 + glow : x >= 6 && x < 12 && y < height - 9 ? 10 : 0);
  }
}

// A benchmark's few rows would repeat, and line their ridges up into chains as tall as the image.
void fill_every_row(Array& image, Random& random) {
  image.bytes.resize(image.row_bytes() * image.size.height);
  for (std::byte& byte : image.bytes) byte = static_cast<std::byte>(random.bits());
}

void draw_canny(Draft& draft) {
  const bool is_large = draft.index == serpent_case || draft.index == large_noise_case;
  if (is_large && !draft.has_given_roi) draft.roi = {950, 270};
  if (is_large) draft.content = Content::noise;
  const int side = draw_derivative(draft);
  Array& source = draw_sloped_source(draft, side / 2 + 1);
  if (draft.benchmark) fill_every_row(source, draft.random);
  choose_slowly(draft, "eNorm", {nppiNormL2, nppiNormL1, nppiNormL1});

  const bool is_scharr = draft.result["eFilterType"][0] == double{NPP_FILTER_SCHARR};
  const int gain = side == 5 ? 12 : is_scharr ? 4 : 1;
  int low = gain * (draft.content == Content::ties ? 2 : draft.random.integer(50, 400));
  int high = draft.index % 3 == 0 ? low : gain * (draft.content == Content::ties ? 4 : 750);
  if (draft.index % 13 == 10) low = 0;
  if (draft.index == serpent_case) {
    paint_serpent(source);
    low = 20 * gain;
    high = 150 * gain;
  }
  if (draft.choose("nLowThreshold", {{1.0 * low}}) !=
      draft.choose("nHighThreshold", {{1.0 * high}}))
    draft.result.traits.insert("two thresholds");
}

void canny(Case& call) {
  const Slopes slopes(call, 1);
  const bool is_l1 = call["eNorm"][0] == double{nppiNormL1};
  const auto magnitude = [&](int x, int y) {
    const Slope s = slopes.at(x, y);
    return is_l1 ? std::abs(s.x) + std::abs(s.y) : std::floor(std::sqrt(s.x * s.x + s.y * s.y));
  };
  const double low = std::max(call["nLowThreshold"][0], 1.0);
  const double high = call["nHighThreshold"][0];
  const auto is_ridge = [&](int x, int y) {
    constexpr double eighth = std::numbers::pi / 4;
    const double angle =
        std::round(std::atan2(slopes.at(x, y).y, slopes.at(x, y).x) / eighth) * eighth;
    const auto dx = static_cast<int>(std::lround(std::cos(angle)));
    const auto dy = static_cast<int>(std::lround(std::sin(angle)));
    return magnitude(x, y) >= std::max({low, magnitude(x + dx, y + dy), magnitude(x - dx, y - dy)});
  };

  std::vector<NppiPoint> open;
  write_pixels(call, [&](int x, int y, int) {
    if (magnitude(x, y) >= high) open.push_back({x, y});
    return 0;
  });
  Array& edges = call["pDst"];
  while (!open.empty()) {
    const auto [x, y] = open.back();
    open.pop_back();
    const bool is_inside = x >= 0 && x < edges.size.width && y >= 0 && y < edges.size.height;
    if (!is_inside || edges.at(x, y) != 0 || !is_ridge(x, y)) continue;
    edges.set(edges.index(x, y), 255);
    for (int i = 0; i < 9; ++i) open.push_back({x + i % 3 - 1, y + i / 3 - 1});
  }
}

const bool added =
    add_family("canny", {slope_cases, draw_canny}) && add_reference("FilterCannyBorder", canny);

}  // namespace
}  // namespace harness

// Hough lines, histograms of gradients, and radial profiles.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "families/regions/pictures.hpp"
#include "families/windows.hpp"

namespace harness {
namespace {

// In float, as NPP's header gives the geometry.
std::vector<NppPointPolar> hough_lines(const Case& call) {
  const Array& image = call["pSrc"];
  const Grid grid(image.size);
  const auto step = call.pair<NppPointPolar>("nDelta");
  const float diagonal =
      std::sqrt(2.0F) * static_cast<float>(std::max(grid.size.width, grid.size.height));
  const Grid space({static_cast<int>(std::ceil(diagonal / std::min(step.rho, 1.0F))),
                    static_cast<int>(std::ceil(180 / step.theta))});
  std::vector<NppiPoint> features;
  for (int i = 0; i < grid.count(); ++i) {
    if (image[i] > 250)
      features.push_back({grid.x(i) - grid.size.width / 2, grid.y(i) - grid.size.height / 2});
  }
  std::vector<int> votes(space.count());
  for (int angle = 0; angle < space.size.height; ++angle) {
    const double radians = static_cast<float>(angle) * step.theta * 0.0174532925199433F;
    const auto cosine = static_cast<float>(std::cos(radians));
    const auto sine = static_cast<float>(std::sin(radians));
    for (const auto [x, y] : features) {
      const float distance =
          static_cast<float>(x) * cosine + static_cast<float>(y) * sine + diagonal / 2;
      const int bin =
          std::clamp(static_cast<int>(distance * (1 / step.rho)), 0, space.size.width - 1);
      ++votes[angle * space.size.width + bin];
    }
  }
  const int offset = space.size.width / 2 - static_cast<int>(std::ceil(diagonal)) / 2;
  const Numbers limits =
      call.has("oDstROI") ? numbers_of(call["oDstROI"]) : Numbers{0, 0, 1e9, 180};
  const double threshold = call["nThreshold"][0];
  std::vector<NppPointPolar> lines;
  for (int i = 0; i < space.count(); ++i) {
    bool is_line = votes[i] >= threshold;
    for (int place = 0; is_line && place < 25; ++place) {
      const int bin = space.x(i) + place % 5 - 2;
      const int angle = space.y(i) + place / 5 - 2;
      is_line = !space.holds(bin, angle) || votes[angle * space.size.width + bin] <= votes[i];
    }
    const NppPointPolar line{static_cast<float>(space.x(i)) * step.rho + static_cast<float>(offset),
                             static_cast<float>(space.y(i)) * step.theta};
    if (is_line && line.rho >= limits[0] && line.theta >= limits[1] && line.rho <= limits[2] &&
        line.theta <= limits[3])
      lines.push_back(line);
  }
  return lines;
}

// One slanted line among specks. A high threshold leaves it alone, which NPP can judge.
void draw_hough(Draft& draft) {
  const bool is_one_line = draft.benchmark || draft.index % 2 == 1;
  if (!draft.has_given_roi && is_one_line)
    draft.roi = {draft.random.integer(200, 300), draft.random.integer(200, 300)};
  draft.roi.height =
      std::min(draft.roi.height, 4000);  // The accumulator grows with the longer side.
  const Grid grid(draft.roi);
  const double slope = std::tan(draft.random.integer(-30, 30) * std::numbers::pi / 180);
  Numbers picture(grid.count());
  for (int i = 0; i < grid.count(); ++i) {
    const bool is_on_line = grid.y(i) == std::floor(0.4 * draft.roi.height + slope * grid.x(i));
    picture[i] = is_on_line ? 255 : draft.random.integer(0, 255);
  }
  add_picture(draft, "pSrc", draft.roi, picture);
  const std::vector<Numbers> steps{{1, 1}, {0.5, 0.7}, {2.5, 3}, {0.1, 2}, {1, 0.5}};
  const Numbers step = is_one_line ? steps[0] : steps[draft.index / 2 % steps.size()];
  draft.set("nDelta", step);
  draft.set("nThreshold", {is_one_line ? 0.4 * draft.roi.width : 1 + draft.index % 3});
  add_list(draft, "pDeviceLines",
           static_cast<int>(draft.choose("nMaxLineCount", {{5000}, {5000}, {7}})[0]));
  if (takes(draft, "oDstROI")) draft.set("oDstROI", {3, 20, 1.0 * draft.roi.width, 100});
  if (step != steps[0]) draft.result.traits.insert("other steps");
  if (!draft.benchmark && (!is_one_line || hough_lines(draft.result).size() > 1))
    draft.result.traits.insert("several lines");
}

void find_lines(Case& call) {
  int count = 0;
  for (const auto [rho, theta] : hough_lines(call)) {
    if (count == call["nMaxLineCount"][0]) break;
    call["pDeviceLines"].set(2 * count, rho);
    call["pDeviceLines"].set(2 * count++ + 1, theta);
  }
  call["pDeviceLineCount"].set(0, count);
}

void draw_gradient_histograms(Draft& draft) {
  draft.choose("oHOGConfig", {{8, 16, 9, 64, 128},
                              {2, 4, 2, 4, 8},
                              {3, 6, 7, 18, 12},
                              {16, 32, 16, 32, 32},
                              {4, 8, 9, 16, 8}});
  const auto [cell, block, bins, window] =
      read_as<NppiHOGConfig>(draft.result["oHOGConfig"].bytes.data());
  draft.roi = {std::max(draft.roi.width, window.width), std::max(draft.roi.height, window.height)};
  draft.content = Content::noise;
  const bool is_part =
      Grid(draw_windowed_source(draft, {1, 1, 1, 1}).size).count() > Grid(draft.roi).count();
  const int count = draft.benchmark ? 128 : draft.index == 1 ? 131 : draft.index % 4 == 2 ? 3 : 1;
  if (count > 1) draft.result.traits.insert("several windows");
  Numbers corners;
  for (int i = 0; i < count; ++i) {
    corners.push_back(draft.random.integer(0, draft.roi.width - window.width));
    corners.push_back(draft.random.integer(0, draft.roi.height - window.height));
  }
  const bool is_at_rim = corners[0] == 0 || corners[0] == draft.roi.width - window.width ||
                         corners[1] == 0 || corners[1] == draft.roi.height - window.height;
  if (is_part && is_at_rim) draft.result.traits.insert("rim of a part");
  draft.add_table("hpLocations", corners);
  draft.set("nLocations", {1.0 * count});
  add_list(draft, "pDstWindowDescriptorBuffer",
           count * 4 * (window.width / cell - 1) * (window.height / cell - 1) * bins);
}

Numbers cell_histogram(const Case& call, NppiPoint corner, int cell, int bins) {
  const WindowedSource source(call);
  Numbers histogram(bins + 2);
  for (int i = 0; i < cell * cell; ++i) {
    const int x = corner.x + i % cell;
    const int y = corner.y + i / cell;
    double square = -1;
    double angle = 0;
    for (int c = 0; c < call["pSrc"].channels; ++c) {
      const double across = source.at(x + 1, y, c) - source.at(x - 1, y, c);
      const double down = source.at(x, y + 1, c) - source.at(x, y - 1, c);
      if (across * across + down * down <= square) continue;
      square = across * across + down * down;
      angle = std::atan2(down, across) / std::numbers::pi;
    }
    const double place = (angle < 0 ? angle + 1 : angle) * bins;
    const auto bin = static_cast<int>(place);
    histogram[bin] += std::sqrt(square) * (bin + 1 - place);
    histogram[bin + 1] += std::sqrt(square) * (place - bin);
  }
  histogram.resize(bins);
  return histogram;
}

void describe_windows(Case& call) {
  const auto [cell, block, bins, window] = read_as<NppiHOGConfig>(call["oHOGConfig"].bytes.data());
  const Grid blocks({window.width / cell - 1, window.height / cell - 1});
  for (int n = 0; n < call["nLocations"][0]; ++n) {
    const NppiPoint corner{static_cast<int>(call["hpLocations"][2 * n]),
                           static_cast<int>(call["hpLocations"][2 * n + 1])};
    for (int b = 0; b < blocks.count(); ++b) {
      Numbers all;
      for (int part = 0; part < 4; ++part) {
        const NppiPoint start{corner.x + (blocks.x(b) + part % 2) * cell,
                              corner.y + (blocks.y(b) + part / 2) * cell};
        std::ranges::copy(cell_histogram(call, start, cell, bins), std::back_inserter(all));
      }
      const auto [least, most] = std::ranges::minmax(all);
      for (int i = 0; i < 4 * bins; ++i) {
        const int row = 2 * (n * blocks.size.height + blocks.y(b)) + i / (2 * bins);
        const int index = (row * blocks.size.width + blocks.x(b)) * 2 * bins + i % (2 * bins);
        call["pDstWindowDescriptorBuffer"].set(
            index, most > least ? (all[i] - least) / std::sqrt(most * most - least * least) : 0);
      }
    }
  }
}

// Pixels are whole numbers, so that sums in any order are exact.
void draw_profile(Draft& draft) {
  choose_region_roi(draft);
  draft.content = Content::noise;
  Array& image = draft.add_image("pSrc", draft.roi);
  for (std::size_t i = 0; i < image.count(); ++i) image.set(i, std::floor(image[i]));
  const auto [width, height] = draft.roi;
  draft.choose("oCenter", {{std::floor(width / 2.0), std::floor(height / 2.0)},
                           {0.3 * width, 0.9 * height},
                           {-5, 3.5},
                           {0.5, 0.5}});
  const double rings = draft.benchmark ? height / 2 : draft.index % 5 == 3 ? 1 : 90;
  draft.set("nProfileSamples", {rings});
  add_list(draft, "pProfileData", static_cast<int>(rings));
  if (!takes(draft, "nAstigmatismRatio")) return;
  draft.choose("nAstigmatismRatio", {{1.37}, {2.11}, {9.3}});
  draft.choose("nOrientationRadians", {{0.5}, {0.01}, {2}, {-1}, {40}});
}

void measure_rings(Case& call) {
  const Array& image = call["pSrc"];
  const Grid grid(image.size);
  const double stretch = call.has("nAstigmatismRatio") ? call["nAstigmatismRatio"][0] : 1;
  const double angle = call.has("nOrientationRadians") ? call["nOrientationRadians"][0] : 0;
  const auto centre = call.pair<NppiPoint32f>("oCenter");
  std::vector<Numbers> rings(static_cast<int>(call["nProfileSamples"][0]));
  for (int i = 0; i < grid.count(); ++i) {
    const double right = 1.0 * grid.x(i) - centre.x;
    const double up = centre.y - 1.0 * grid.y(i);
    const double along = (up * std::cos(angle) + right * std::sin(angle)) / stretch;
    const double across = right * std::cos(angle) - up * std::sin(angle);
    const auto ring = static_cast<std::size_t>(std::sqrt(along * along + across * across));
    if (ring < rings.size()) rings[ring].push_back(image[i]);
  }
  for (int field = 0; const Numbers& ring : rings) {
    const auto count = static_cast<long double>(std::max<std::size_t>(ring.size(), 1));
    long double sum = 0;
    long double variance = 0;
    for (const double value : ring) sum += value;
    for (const double value : ring) variance += std::pow(value - sum / count, 2) / count;
    call["pProfileData"].set(field++, static_cast<double>(ring.size()));
    for (const long double number : {sum / count, std::sqrt(variance)})
      call["pProfileData"].set(field++, std::bit_cast<int>(static_cast<float>(number)));
  }
}

const bool added =
    add_family("hough", {12, draw_hough}) &&
    add_family("gradient-histograms", {15, draw_gradient_histograms}) &&
    add_family("radial-profile", {default_cases, draw_profile}) &&
    add_references({"FilterHoughLine", "FilterHoughLineRegion"}, find_lines) &&
    add_reference("HistogramOfGradientsBorder", describe_windows) &&
    add_references({"CircularRadialProfile", "EllipticalRadialProfile"}, measure_rings);

}  // namespace
}  // namespace harness

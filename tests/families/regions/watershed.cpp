// NPP's watershed, and the one from markers.
#include <algorithm>
#include <bit>
#include <cmath>
#include <queue>

#include "families/regions/pictures.hpp"

namespace harness {
namespace {

// Noise, or a picture of plateaus.
void draw_relief(Draft& draft, const char* name) {
  choose_region_roi(draft);
  if (draft.benchmark || draft.index % 3 == 0) return;
  const double unit =
      std::floor(std::min(highest(draft.result.parameter(name).depth), 65535.0) / 3);
  Numbers picture = draw_picture(draft, draft.roi, draft.index);
  for (double& level : picture) level *= unit;
  add_picture(draft, name, draft.roi, picture);
}

void draw_segments(Draft& draft) {
  draw_relief(draft, "pSrcDst");
  if (draft.benchmark || draft.index % 7 > 1) return leave_out(draft, "pMarkerLabels");
  draft.result.traits.insert("labels");
}

double boundary_value(int kind, double value, bool is_boundary, double white) {
  if (kind == NPP_WATERSHED_SEGMENT_BOUNDARIES_ONLY) return is_boundary ? 0 : white;
  if (kind == NPP_WATERSHED_SEGMENT_BOUNDARIES_NONE || !is_boundary) return value;
  if (kind == NPP_WATERSHED_SEGMENT_BOUNDARIES_CONTRAST) return value < white / 2 ? white : 0;
  return kind == NPP_WATERSHED_SEGMENT_BOUNDARIES_WHITE ? white : 0;
}

void segment(Case& call) {
  Array& image = call["pSrcDst"];
  const Numbers heights = numbers_of(image);
  const Grid grid(call, image.size);
  std::vector<int> ends(grid.count());
  Numbers is_floor(grid.count());
  for (int i = 0; i < grid.count(); ++i) {
    ends[i] = i;
    grid.around(i,
                [&](int other) { ends[i] = heights[other] < heights[ends[i]] ? other : ends[i]; });
    is_floor[i] = ends[i] == i;
  }
  for (int& end : ends) {
    while (ends[end] != end) end = ends[end];
  }
  const std::vector<int> firsts = grid.first_pixels(is_floor);
  const auto kind = static_cast<int>(call["eSegmentBoundaryType"][0]);
  for (int i = 0; i < grid.count(); ++i) {
    const double value = heights[ends[i]];
    const bool is_boundary = (grid.x(i) > 0 && heights[ends[i - 1]] != value) ||
                             (grid.y(i) > 0 && heights[ends[i - image.size.width]] != value);
    image.set(i, boundary_value(kind, value, is_boundary, highest(image.depth)));
    if (is_given(call, "pMarkerLabels")) call["pMarkerLabels"].set(i, firsts[ends[i]]);
  }
}

void draw_markers(Draft& draft) {
  draft.roi.height = std::min(draft.roi.height, NPP_MAX_16S);
  draw_relief(draft, "pSrc");
  const int pixels = Grid(draft.roi).count();
  Numbers markers(pixels);
  for (int marker = 0; marker < (draft.index + 5) % 9; ++marker)
    markers[draft.random.integer(0, pixels - 1)] = draft.random.real(1, highest(Depth::k32u));
  add_picture(draft, "pMarkers", draft.roi, markers);
  if (draft.benchmark || draft.index % 4 > 1) return leave_out(draft, "pMask");
  add_picture(draft, "pMask", draft.roi, draw_picture(draft, draft.roi, draft.index / 2));
}

// Whole pixels to the nearest marker.
std::vector<int> marker_distances(const Grid& grid, const Array& markers) {
  std::vector<int> distances(grid.count(), NPP_MAX_16U);
  for (int marker = 0; marker < grid.count(); ++marker) {
    for (int i = 0; markers[marker] != 0 && i < grid.count(); ++i) {
      const double square =
          std::pow(grid.x(i) - grid.x(marker), 2) + std::pow(grid.y(i) - grid.y(marker), 2);
      distances[i] = std::min(distances[i], static_cast<int>(std::sqrt(square)));
    }
  }
  return distances;
}

void flood(Case& call) {
  const Array& image = call["pSrc"];
  const Array& markers = call["pMarkers"];
  Array& labels = call["pDst"];
  const Grid grid(call, image.size);
  const Numbers mask =
      is_given(call, "pMask") ? numbers_of(call["pMask"]) : Numbers(grid.count(), 1);
  const std::vector<int> distances = marker_distances(grid, markers);
  const auto furthest =
      static_cast<int>(~0U >> std::bit_width(static_cast<unsigned>(grid.count())));
  using Height = std::tuple<bool, double, int, int>;
  std::priority_queue<Height, std::vector<Height>, std::greater<>> queue;
  const auto reach = [&](int i, double label) {
    if (mask[i] == 0 || label == 0 || labels[i] != 0) return;
    labels.set(i, label);
    const bool is_nan = std::isnan(image[i]);
    queue.emplace(is_nan, is_nan ? 0 : image[i], std::min(distances[i], furthest), i);
  };
  for (int i = 0; i < grid.count(); ++i) labels.set(i, 0);
  for (int i = 0; i < grid.count(); ++i) reach(i, markers[i]);
  while (!queue.empty()) {
    const int lowest_pixel = std::get<3>(queue.top());
    queue.pop();
    grid.around(lowest_pixel, [&](int i) { reach(i, labels[lowest_pixel]); });
  }
}

const bool added = add_family("watershed", {30, draw_segments}) &&
                   add_family("marker-watershed", {21, draw_markers}) &&
                   add_reference("SegmentWatershed", segment) && add_reference("Watershed", flood);

}  // namespace
}  // namespace harness

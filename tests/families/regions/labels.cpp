// Labels, their numbering, and the measures of each.
#include <algorithm>
#include <cmath>

#include "families/regions/pictures.hpp"

namespace harness {
namespace {

void draw_labels(Draft& draft) {
  choose_region_roi(draft);
  // The levels differ only in their highest bits.
  const double unit = (highest(draft.result.parameter("pSrc").depth) + 1) / 4;
  for (int turn = draft.index; const NppiSize size : draw_frame_sizes(draft)) {
    Numbers picture = draw_picture(draft, size, turn++);
    for (double& level : picture) level *= unit;
    add_picture(draft, "pSrc", size, picture);
    draft.add_image("pDst", size);
  }
}

void label_by_first_pixel(Case& call) {
  for (std::size_t frame = 0; const Array& image : call.arguments["pSrc"]) {
    Array& labels = call.arguments["pDst"][frame++];
    for (int i = 0; const int first : Grid(call, image.size).first_pixels(numbers_of(image)))
      labels.set(i++, first);
  }
}

void label_mask(Case& call) {
  Numbers mask = numbers_of(call["pSrc"]);
  for (double& value : mask) value = value != 0;
  Array& labels = call["pDst"];
  int count = 0;
  for (int i = 0; const int first : Grid(call, call.roi()).first_pixels(mask)) {
    labels.set(i, mask[i] == 0 ? 0 : first == i ? ++count : labels[first]);
    ++i;
  }
  call["pCount"].set(0, count);
}

void draw_compression(Draft& draft) {
  choose_region_roi(draft);
  if (!draft.has_given_roi && draft.index % 2 == 1) draft.roi.width = 128;
  if (draft.roi.width % 128 != 0) draft.result.traits.insert("gaps between rows");
  const std::vector<NppiSize> sizes = draw_frame_sizes(draft);
  for (int turn = draft.index; const NppiSize size : sizes) {
    const Grid grid(size, turn % 4 < 2);
    std::vector<int> firsts = grid.first_pixels(draw_picture(draft, size, turn++));
    // Labels that are not their first pixels' indices.
    if (draft.index % 5 == 4) std::ranges::reverse(firsts);
    add_picture(draft, "pSrcDst", size, {firsts.begin(), firsts.end()});
    if (!takes(draft, "nBatchSize")) continue;
    // A batch has no size query of its own. This is less than NPP's answer, and enough.
    draft.add_array("pBuffer", Depth::k8u, {2 * grid.count() + 8192, 1}, 1);
  }
  if (takes(draft, "nBatchSize")) {
    add_list(draft, "pNewMaxLabelIDList", static_cast<int>(sizes.size()));
  } else {
    draft.set("nStartingNumber", {1.0 * Grid(draft.roi).count()});
  }
}

void compress(Case& call) {
  for (int frame = 0; Array& labels : call.arguments["pSrcDst"]) {
    Numbers used = numbers_of(labels);
    std::ranges::sort(used);
    used.erase(std::ranges::unique(used).begin(), used.end());
    for (std::size_t i = 0; i < labels.count(); ++i)
      labels.set(i, std::ranges::lower_bound(used, labels[i]) - used.begin());
    const auto count = static_cast<double>(used.size());
    if (call.has("pNewNumber")) {
      call["pNewNumber"].set(0, count);
    } else {
      call["pNewMaxLabelIDList"].set(frame++, count - 1);
    }
  }
}

// Some labels are missing, and some are past the last.
void draw_regions(Draft& draft) {
  choose_region_roi(draft);
  const int count = static_cast<int>(draft.choose("nLabels", {{1000}, {1}, {5}})[0]);
  const Grid grid(draft.roi, false);
  Numbers labels;
  for (const int first : grid.first_pixels(draw_picture(draft, draft.roi, draft.index)))
    labels.push_back((first + 1) % (count + 3));
  add_picture(draft, "pLabels", draft.roi, labels);
  for (const Parameter& result : draft.result.function->parameters) {
    if (result.role == Role::result) add_list(draft, result.name, count);
  }
}

// Calls `visit(row of the results, pixel)`.
template <class Visit>
void for_labelled(const Case& call, Visit visit) {
  const Array& labels = call["pLabels"];
  const double last = call["nLabels"][0];
  for (int i = 0; i < Grid(labels.size).count(); ++i) {
    if (labels[i] >= 1 && labels[i] <= last) visit(static_cast<int>(labels[i]) - 1, i);
  }
}

void measure_shapes(Case& call) {
  const Grid grid(call.roi());
  std::vector<Box> boxes(call["pAreas"].count());
  Numbers sums(2 * boxes.size());
  for_labelled(call, [&](int row, int i) {
    boxes[row].add(grid.x(i), grid.y(i));
    sums[2 * row] += grid.x(i);
    sums[2 * row + 1] += grid.y(i);
  });
  for (std::size_t row = 0; row < boxes.size(); ++row) {
    const auto [area, left, top, right, bottom] = boxes[row];
    call["pAreas"].set(row, area);
    for (int i = 0; const int number : {left, top, right - left + 1, bottom - top + 1})
      call["pBoxes"].set(4 * row + i++, area == 0 ? 0 : number);
    for (const std::size_t i : {2 * row, 2 * row + 1}) call["pCentroids"].set(i, sums[i] / area);
  }
}

void measure_means(Case& call) {
  std::vector<long double> sums(call["pMeans"].count());
  Numbers areas(sums.size());
  const Array& image = call["pSrc"];
  for_labelled(call, [&](int row, int i) {
    sums[row] += std::isfinite(image[i]) ? image[i] : NAN;
    ++areas[row];
  });
  for (std::size_t row = 0; row < sums.size(); ++row)
    call["pMeans"].set_exact(row, sums[row] / areas[row]);
}

// Tries every split of the sorted bins.
void choose_threshold(Case& call) {
  Numbers bins = numbers_of(call["pSrc"]);
  std::erase_if(bins, [](double value) { return !std::isfinite(value); });
  if (bins.empty()) return call["pThreshold"].set(0, NAN);
  std::ranges::sort(bins);
  const bool has_own_bins = !is_float(call["pSrc"].depth);
  const double least = bins.front();
  const double width = (bins.back() - least) / 256;
  double all = 0;
  for (double& bin : bins) {
    if (!has_own_bins) bin = width > 0 ? std::min(std::floor((bin - least) / width), 255.0) : 0;
    all += bin;
  }
  double best = bins.front();
  double most = 0;
  double sum = 0;
  for (std::size_t i = 0; i + 1 < bins.size(); ++i) {
    sum += bins[i];
    const auto below = static_cast<double>(i + 1);
    const auto above = static_cast<double>(bins.size()) - below;
    const double variance = below * above * std::pow(sum / below - (all - sum) / above, 2);
    if (bins[i] == bins[i + 1] || variance <= most) continue;
    most = variance;
    best = bins[i];
  }
  call["pThreshold"].set(0, has_own_bins ? best : least + (best + 0.5) * width);
}

const bool added =
    add_family("labels", {21, draw_labels}) &&
    add_family("compress-labels", {14, draw_compression}) &&
    add_family("region-stats", {14, draw_regions}) &&
    add_references({"LabelMarkersUF", "LabelMarkersUFBatch"}, label_by_first_pixel) &&
    add_reference("Label", label_mask) &&
    add_references({"CompressMarkerLabelsUF", "CompressMarkerLabelsUFBatch"}, compress) &&
    add_reference("RegionStats", measure_shapes) && add_reference("RegionMean", measure_means) &&
    add_reference("OtsuThreshold", choose_threshold);

}  // namespace
}  // namespace harness

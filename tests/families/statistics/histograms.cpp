#include <algorithm>
#include <cmath>

#include "families/pixels.hpp"

namespace harness {
namespace {

// The largest take several passes on the GPU.
constexpr int bin_counts[] = {256, 16, 1, 7, 255, 100, 2, 1000, 64, 3, 4096, 33, 65536, 10};

// Of each computed channel.
struct Channels {
  Numbers levels, lower, upper;
};

void draw_even(Draft& draft, int bins, Channels& all) {
  const Depth depth = draft.result.parameter("pSrc").depth;
  const auto low = static_cast<int>(lowest(depth));
  const auto values = static_cast<int>(highest(depth)) + 1 - low;
  const bool is_whole = draft.benchmark || draft.index % 4 == 0;
  const int stretch = draft.index == 6 ? 1000 : 1;
  const int lower = is_whole ? low : low + draft.random.integer(-values / 8, values / 2);
  int range = is_whole ? values : draft.random.integer(1, values) * stretch;
  if (draft.benchmark || draft.index % 3 != 1) range = std::max(1, range / bins) * bins;
  if (range % bins != 0) draft.result.traits.insert("uneven");
  all.lower.push_back(lower);
  all.upper.push_back(lower + range);
}

// Spread at random, or crowded toward one end. Some repeat, and some lie far outside the values.
void draw_range(Draft& draft, int bins) {
  const Depth depth = draft.result.parameter("pSrc").depth;
  const double low = is_float(depth) ? -100 : lowest(depth);
  const double high = is_float(depth) ? 100 : highest(depth) + 1;
  const bool is_crowded = !draft.benchmark && draft.index % 3 == 1;
  Numbers levels(bins + 1);
  for (double& level : levels) {
    const double share = draft.random.real(0, 1);
    level = low + (high - low) * (is_crowded ? share * share * share * share : share);
    if (draft.index % 5 == 2) level = std::round(level);
  }
  std::sort(levels.begin(), levels.end());
  if (draft.index % 4 != 1) {
    const bool is_far = draft.index % 4 == 2;
    levels.front() = is_far ? -INFINITY : low;
    levels.back() = is_far ? INFINITY : high;
  }
  draft.add_table("pLevels", levels);
}

void draw(Draft& draft) {
  // Enough for several blocks, each with several copies of its counts.
  if (!draft.has_given_roi && draft.index == 8) draft.roi = {531, 40};
  const int channels = computed_channels(draft.result.parameter("pSrc"));
  const double usual = bin_counts[draft.index % std::size(bin_counts)] + 1;
  const auto most = static_cast<int>(draft.given("nLevels").value_or(Numbers{usual})[0]) - 1;
  if (most > 32768) draft.result.traits.insert("many bins");
  Channels all;
  for (int c = 0; c < channels; ++c) {
    const int bins = draft.benchmark || c != 1 ? most : (most + 3) / 4;
    all.levels.push_back(bins + 1);
    draft.add_array("pHist", Depth::k32s, {bins, 1}, 1);
    if (draft.result.function->op == std::string_view("HistogramEven")) {
      draw_even(draft, bins, all);
    } else {
      draw_range(draft, bins);
    }
  }
  draft.set("nLevels", all.levels);
  if (!all.lower.empty()) {
    draft.set("nLowerLevel", all.lower);
    draft.set("nUpperLevel", all.upper);
  }
  if (draft.given("flat")) {
    Array& image = draft.add_image("pSrc", draft.roi);
    for (std::size_t i = 0; i < image.count(); ++i) image.set(i, 77);
  }
}

Numbers levels_of(const Case& call, int channel) {
  Numbers levels(static_cast<std::size_t>(call["nLevels"][channel]));
  if (call.has("pLevels")) {
    const Array& given = call.arguments.at("pLevels")[channel];
    for (std::size_t k = 0; k < levels.size(); ++k) levels[k] = given[k];
    return levels;
  }
  // Each bin takes its share of what remains, rounded up.
  const double upper = call["nUpperLevel"][channel];
  levels[0] = call["nLowerLevel"][channel];
  for (std::size_t k = 1; k < levels.size(); ++k) {
    const auto bins_left = static_cast<double>(levels.size() - k);
    levels[k] = levels[k - 1] + std::ceil((upper - levels[k - 1]) / bins_left);
  }
  return levels;
}

void count(Case& call) {
  const Array& image = call["pSrc"];
  for (int c = 0; Array& histogram : call.arguments.at("pHist")) {
    const Numbers levels = levels_of(call, c);
    std::fill(histogram.bytes.begin(), histogram.bytes.end(), std::byte{});
    for (std::size_t i = c++; i < image.count(); i += image.channels) {
      const auto above = std::upper_bound(levels.begin(), levels.end(), image[i]);
      if (above == levels.begin() || above == levels.end()) continue;
      const auto bin = static_cast<std::size_t>(above - levels.begin() - 1);
      histogram.set(bin, histogram[bin] + 1);
    }
  }
}

const bool added = add_family("histogram", {std::size(bin_counts), draw}) &&
                   add_reference("HistogramEven", count) && add_reference("HistogramRange", count);

}  // namespace
}  // namespace harness

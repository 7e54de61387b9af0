// Canny's edges and Harris's corners.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "families/windows.hpp"

namespace harness {
namespace {

constexpr int cases = 52;
// These have an image that spans many of the GPU's tiles each way.
constexpr int serpent_case = 4;
constexpr int large_noise_case = 19;

int side_of(double mask) { return mask == double{NPP_MASK_SIZE_3_X_3} ? 3 : 5; }

// Options take turns in threes, since only every third source is a whole image, which NPP needs.
Numbers choose_slowly(Draft& draft, const std::string& name, const Numbers& options) {
  return draft.choose(name, {{options[draft.index / 3 % options.size()]}});
}

// Returns the mask's side.
int draw_derivative(Draft& draft) {
  const bool is_scharr = draft.index / 3 % 5 == 4;
  draft.choose("eFilterType", {is_scharr ? Numbers{NPP_FILTER_SCHARR} : Numbers{NPP_FILTER_SOBEL}});
  Numbers masks{NPP_MASK_SIZE_3_X_3};
  if (!is_scharr) masks.push_back(NPP_MASK_SIZE_5_X_5);
  return side_of(choose_slowly(draft, "eMaskSize", masks)[0]);
}

Array& draw_source(Draft& draft, int reach) {
  Array& source = draw_windowed_source(draft, {reach, reach, reach, reach});
  if (source.size.width > draft.roi.width || source.size.height > draft.roi.height)
    draft.result.traits.insert("part of the image");
  return source;
}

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
  Array& source = draw_source(draft, side / 2 + 1);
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

void draw_harris(Draft& draft) {
  const int side = draw_derivative(draft);
  const Numbers window = choose_slowly(
      draft, "eAvgWindowSize", {NPP_MASK_SIZE_3_X_3, NPP_MASK_SIZE_5_X_5, NPP_MASK_SIZE_5_X_5});
  draw_source(draft, side / 2 + side_of(window[0]) / 2);
}

struct Slope {
  double x = 0, y = 0;
};

// Of the ROI, and `reach` pixels around it.
class Slopes {
 public:
  Slopes(const Case& call, int reach)
      : source_(call), reach_(reach), width_(call.roi().width + 2 * reach) {
    if (call["eFilterType"][0] == double{NPP_FILTER_SCHARR}) smoothing_ = {3, 10, 3};
    if (side_of(call["eMaskSize"][0]) == 5) {
      smoothing_ = {1, 4, 6, 4, 1};
      differencing_ = {-1, -2, 0, 2, 1};
    }
    const Array& image = call["pSrc"];
    const bool replicates = call["eBorderType"][0] == double{NPP_BORDER_REPLICATE};
    const auto nearest = [&](int position, int origin, int length) {
      return replicates ? std::clamp(position, -origin, length - 1 - origin) : position;
    };
    for (int y = -reach; y < call.roi().height + reach; ++y) {
      for (int x = -reach; x < width_ - reach; ++x) {
        slopes_.push_back(steepest(nearest(x, image.origin.x, image.size.width),
                                   nearest(y, image.origin.y, image.size.height), image.channels));
      }
    }
  }

  Slope at(int x, int y) const { return slopes_[(y + reach_) * width_ + x + reach_]; }

 private:
  Slope steepest(int x, int y, int channels) const {
    const auto side = static_cast<int>(smoothing_.size());
    Slope best;
    for (int c = 0; c < channels; ++c) {
      Slope slope;
      for (int i = 0; i < side; ++i) {
        for (int j = 0; j < side; ++j) {
          const double pixel = source_.at(x + j - side / 2, y + i - side / 2, c);
          slope.x += smoothing_[i] * differencing_[j] * pixel;
          slope.y += differencing_[i] * smoothing_[j] * pixel;
        }
      }
      if (slope.x * slope.x + slope.y * slope.y > best.x * best.x + best.y * best.y) best = slope;
    }
    return best;
  }

  WindowedSource source_;
  int reach_, width_;
  Numbers smoothing_{1, 2, 1}, differencing_{-1, 0, 1};
  std::vector<Slope> slopes_;
};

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

void harris(Case& call) {
  const int reach = side_of(call["eAvgWindowSize"][0]) / 2;
  const Slopes slopes(call, reach);
  const double k = call["nK"][0];
  const double scale = call["nScale"][0];
  write_pixels(call, [&](int x, int y, int) {
    double xx = 0;
    double yy = 0;
    double xy = 0;
    for (int i = -reach; i <= reach; ++i) {
      for (int j = -reach; j <= reach; ++j) {
        const Slope slope = slopes.at(x + j, y + i);
        xx += slope.x * slope.x;
        yy += slope.y * slope.y;
        xy += slope.x * slope.y;
      }
    }
    return (xx * yy - xy * xy - k * (xx + yy) * (xx + yy)) * scale;
  });
}

const bool added =
    add_family("canny", {cases, draw_canny}) && add_family("harris", {cases, draw_harris}) &&
    add_reference("FilterCannyBorder", canny) && add_reference("FilterHarrisCornersBorder", harris);

}  // namespace
}  // namespace harness

// The gradients that Canny and Harris start from.
#pragma once

#include <algorithm>

#include "families/windows.hpp"

namespace harness {

inline constexpr int slope_cases = 52;

inline int side_of(double mask) { return mask == double{NPP_MASK_SIZE_3_X_3} ? 3 : 5; }

// Options take turns in threes, since only every third source is a whole image, which NPP needs.
inline Numbers choose_slowly(Draft& draft, const std::string& name, const Numbers& options) {
  return draft.choose(name, {{options[draft.index / 3 % options.size()]}});
}

// Returns the mask's side.
inline int draw_derivative(Draft& draft) {
  const bool is_scharr = draft.index / 3 % 5 == 4;
  draft.choose("eFilterType", {is_scharr ? Numbers{NPP_FILTER_SCHARR} : Numbers{NPP_FILTER_SOBEL}});
  Numbers masks{NPP_MASK_SIZE_3_X_3};
  if (!is_scharr) masks.push_back(NPP_MASK_SIZE_5_X_5);
  return side_of(choose_slowly(draft, "eMaskSize", masks)[0]);
}

inline Array& draw_sloped_source(Draft& draft, int reach) {
  Array& source = draw_windowed_source(draft, {reach, reach, reach, reach});
  if (source.size.width > draft.roi.width || source.size.height > draft.roi.height)
    draft.result.traits.insert("part of the image");
  return source;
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

}  // namespace harness

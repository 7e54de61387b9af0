// Sources for filters, with and without a border.
#pragma once

#include <algorithm>

#include "families/pixels.hpp"

namespace harness {

// How many pixels a window reaches on each side of its own.
struct Reach {
  int left, top, right, bottom;
};

// Along a mask's side: the middle, either end, or anywhere.
int draw_anchor(Draft& draft, int side);

// Draws pSrc as exactly the windows' footprint. A Border function gets its border type, oSrcSize
// and oSrcOffset too, and an image that ends at the ROI, in the footprint, or past it. Types but
// replicate have the trait "other border".
Array& draw_windowed_source(Draft& draft, Reach reach);

// What a window sees of a call's pSrc, from the ROI's first pixel.
class WindowedSource {
 public:
  explicit WindowedSource(const Case& call);
  double at(int x, int y, int channel = 0) const;

 private:
  const Array& image_;
  NppiBorderType type_;
  NppiPoint offset_;
};

// A window that the GPU takes in pieces, with an ROI small enough for the reference.
struct VastWindow {
  NppiSize window, roi;
};

// `usual`, but for the unrecorded cases, which take the vast windows in turn.
std::vector<Numbers> usual_or_vast(Draft& draft, const std::vector<Numbers>& usual,
                                   std::span<const VastWindow> vast);

}  // namespace harness

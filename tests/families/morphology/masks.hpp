// Masks with an anchor: how they are drawn, and the pixels under them.
#pragma once

#include "families/windows.hpp"

namespace harness {

struct Window {
  NppiSize size{3, 3};
  NppiPoint anchor{1, 1};

  int area() const { return size.width * size.height; }
  bool is_centred() const { return anchor.x == size.width / 2 && anchor.y == size.height / 2; }
  Reach reach() const {
    return {anchor.x, anchor.y, size.width - 1 - anchor.x, size.height - 1 - anchor.y};
  }
};

inline Window draw_window(Draft& draft, const std::vector<Numbers>& masks) {
  const Numbers mask = draft.choose("oMaskSize", masks);
  Window window{{static_cast<int>(mask[0]), static_cast<int>(mask[1])}};
  const auto anchor = [&](int side) {
    return draft.index % 4 == 0 ? side / 2 : draw_anchor(draft, side);
  };
  window.anchor = {anchor(window.size.width), anchor(window.size.height)};
  draft.set("oAnchor", {1.0 * window.anchor.x, 1.0 * window.anchor.y});
  if (!window.is_centred()) draft.result.traits.insert("off-centre");
  if (window.size.width != window.size.height) draft.result.traits.insert("oblong");
  // Every large window of a near-flat image would give the same.
  if (window.area() > 50 && draft.content == Content::ties) draft.content = Content::noise;
  return window;
}

// Sets each result to `fold(pixels)`, which gets its window in row order and may shuffle it.
template <class Fold>
void fold_windows(Case& call, Fold fold) {
  Window window;
  if (call.has("oMaskSize"))
    window = {call.pair<NppiSize>("oMaskSize"), call.pair<NppiPoint>("oAnchor")};
  const WindowedSource source(call);
  const int channels = call["pSrc"].channels;
  const int width = call.roi().width + window.size.width - 1;
  Numbers footprint;
  for (int y = 0; y < call.roi().height + window.size.height - 1; ++y) {
    for (int x = 0; x < width; ++x) {
      for (int c = 0; c < channels; ++c)
        footprint.push_back(source.at(x - window.anchor.x, y - window.anchor.y, c));
    }
  }
  Numbers pixels(window.area());
  write_pixels(call, [&](int x, int y, int c) {
    auto pixel = pixels.begin();
    for (int i = 0; i < window.size.height; ++i) {
      for (int j = 0; j < window.size.width; ++j)
        *pixel++ = footprint[((y + i) * width + x + j) * channels + c];
    }
    return fold(pixels);
  });
}

inline bool add_with_border(const std::string& op, Reference reference) {
  return add_reference(op, reference) && add_reference(op + "Border", reference);
}

// By a rectangle, by marks or by heights, as the call has them.
void erode(Case& call);
void dilate(Case& call);

}  // namespace harness

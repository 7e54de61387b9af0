// What the colour families share.
#pragma once

#include <regex>

#include "families/pixels.hpp"

namespace harness {

// Around the widths of patches, warps and blocks: whole blocks of chroma first, then odd sizes.
inline constexpr NppiSize colour_sizes[] = {{36, 6}, {1036, 4}, {256, 6}, {8, 2}, {132, 10},
                                            {14, 7}, {271, 4},  {67, 3},  {1, 1}};

inline constexpr int colour_cases = std::size(colour_sizes);

inline bool name_has(const Case& call, const char* word) {
  return std::string_view(call.function->name).find(word) != std::string_view::npos;
}

inline void choose_roi(Draft& draft) {
  if (!draft.has_given_roi) draft.roi = colour_sizes[draft.index % colour_cases];
}

// One side of a colour conversion, as the function's name describes it.
class ColourImage {
 public:
  int across = 1;  // the block of pixels that shares its chroma
  int down = 1;

  ColourImage(Case& call, bool written) : call_(call) {
    static const std::regex conversion("[a-z]+([A-Za-z0-9]+?)(?:To([A-Za-z0-9]+))?(?:_.*)?");
    std::cmatch words;
    std::regex_match(call.function->name, words, conversion);
    model_ = words[written && words[2].matched ? 2 : 1];
    across = says("411") ? 4 : says("42") || says("NV") ? 2 : 1;
    down = says("420") || says("NV") ? 2 : 1;
    for (const Parameter& image : call.function->parameters) {
      if (image.role != (written ? Role::source : Role::destination) && image.is_image()) {
        for (int i = 0; i < std::max(1, image.pointers); ++i) planes_.push_back({&image, i});
      }
    }
  }

  // Planes of chroma have a sample for a block that the ROI cuts short.
  NppiSize chroma_size(NppiSize roi) const {
    return {(roi.width + across - 1) / across * (planes_.size() == 2 ? 2 : 1),
            (roi.height + down - 1) / down};
  }

  void draw(Draft& draft) const {
    for (const Plane& plane : planes_) {
      const bool is_chroma = across > 1 && &plane != planes_.data();
      draft.add_image(plane.parameter->name, is_chroma ? chroma_size(draft.roi) : draft.roi);
    }
  }

  // Channels are in the order R, G, B or Y, Cb, Cr.
  float get(int x, int y, int c) const {
    const auto [array, index] = find(x, y, c);
    return static_cast<float>((*array)[index]);
  }

  void set(int x, int y, int c, double value) const {
    const auto [array, index] = find(x, y, c);
    array->set(index, value);
  }

 private:
  struct Plane {
    const Parameter* parameter;
    int index;
  };

  bool says(const char* word) const { return model_.find(word) != std::string::npos; }

  std::pair<Array*, std::size_t> find(int x, int y, int c) const {
    if (says("BGR") && c < 3) c = 2 - c;
    if ((says("YCrCb") || says("NV21")) && c > 0) c = 3 - c;
    const Plane plane = planes_[std::min<std::size_t>(c, planes_.size() - 1)];
    Array& array = call_.arguments.at(plane.parameter->name)[plane.index];
    if (planes_.size() == 1 && across == 1) return {&array, array.index(x, y, c)};
    if (planes_.size() == 1) {
      const std::string_view name = call_.function->name;
      const int luma = says("CbY") || name.find("ColorTwist") != name.npos ? 1 : 0;
      return {&array,
              c == 0 ? array.index(x, y, luma) : array.index(x / 2 * 2 + c - 1, y, 1 - luma)};
    }
    if (c == 0) return {&array, array.index(x, y)};
    return {&array,
            array.index(planes_.size() == 2 ? x / across * 2 + c - 1 : x / across, y / down)};
  }

  Case& call_;
  std::string model_;
  std::vector<Plane> planes_;
};

}  // namespace harness

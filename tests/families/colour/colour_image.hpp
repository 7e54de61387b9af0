// What the colour families share.
#pragma once

#include <functional>

#include "families/pixels.hpp"

namespace harness {

// Around the widths of patches, warps and blocks: whole blocks of chroma first, then odd sizes.
inline constexpr NppiSize colour_sizes[] = {{36, 6}, {1036, 4}, {256, 6}, {8, 2}, {132, 10},
                                            {14, 7}, {271, 4},  {67, 3},  {1, 1}};

inline constexpr int colour_cases = std::size(colour_sizes);

inline bool name_has(const Case& call, const char* word) { return name_has(*call.function, word); }

inline void choose_roi(Draft& draft) {
  if (!draft.has_given_roi) draft.roi = colour_sizes[draft.index % colour_cases];
}

// One side of a colour conversion, as the function's name describes it.
class ColourImage {
 public:
  int across = 1;  // the block of pixels that shares its chroma
  int down = 1;

  ColourImage(Case& call, bool written);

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

  void allow(int x, int y, int c, Bounds bounds) const {
    const auto [array, index] = find(x, y, c);
    array->allow(index, bounds);
  }

 private:
  struct Plane {
    const Parameter* parameter;
    int index;
  };

  bool says(const char* word) const { return model_.find(word) != std::string::npos; }

  std::pair<Array*, std::size_t> find(int x, int y, int c) const;

  Case& call_;
  std::string model_;
  std::vector<Plane> planes_;
};

using Row = std::array<float, 4>;
using Rgb = std::array<float, 3>;

// A row of a matrix, and its offset, in NPP's order of sums.
inline float affine(const Row& row, const Rgb& x) {
  return std::fma(row[2], x[2], std::fma(row[0], x[0], row[1] * x[1])) + row[3];
}

// Sets each sample of the whole blocks to `value(the source's pixels in its block, channel)`.
void write_blocks(Case& call, const std::function<double(const std::vector<Rgb>&, int)>& value);

using Colour = std::array<double, 3>;

// Allows each pixel of `size` the bounds that `convert` gives its source's colour.
void write_colours(Case& call, NppiSize size,
                   const std::function<std::array<Bounds, 3>(const Colour&)>& convert);

// For results that are truncated.
inline std::array<Bounds, 3> within(const Colour& colour, double error) {
  return {within(colour[0], error), within(colour[1], error), within(colour[2], error)};
}

}  // namespace harness

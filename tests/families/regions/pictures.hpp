// Pictures that are hard on region functions, and the naive way to find their regions.
#pragma once

#include "families/pixels.hpp"

namespace harness {

// Takes a larger ROI now and then, which spans tiles both ways.
void choose_region_roi(Draft& draft);

// Levels from 0 to 3. By turns: noise, blobs, a spiral, snakes each way, a checkerboard, and flat.
Numbers draw_picture(Draft& draft, NppiSize size, int turn);

// With all its rows, in a benchmark too.
Array& add_picture(Draft& draft, const std::string& name, NppiSize size, const Numbers& numbers);
// An output of this many elements, holding noise.
Array& add_list(Draft& draft, const std::string& name, int count);
// The function gets a null pointer.
void leave_out(Draft& draft, const std::string& name);
bool is_given(const Case& call, const std::string& name);
bool takes(const Draft& draft, std::string_view name);

// Sets nBatchSize if the function has it. An Advanced batch's later frames are smaller.
std::vector<NppiSize> draw_frame_sizes(Draft& draft);

// Pixels by their indices in row order.
struct Grid {
  NppiSize size;
  bool joins_corners = true;

  Grid(NppiSize size, bool joins_corners = true) : size(size), joins_corners(joins_corners) {}
  Grid(const Case& call, NppiSize size) : Grid(size, call["eNorm"][0] == double{nppiNormInf}) {}

  int count() const { return size.width * size.height; }
  int x(int i) const { return i % size.width; }
  int y(int i) const { return i / size.width; }
  bool holds(int x, int y) const { return x >= 0 && y >= 0 && x < size.width && y < size.height; }

  // In row order.
  template <class Visit>
  void around(int i, Visit visit) const {
    for (int dy = -1; dy <= 1; ++dy) {
      for (int dx = -1; dx <= 1; ++dx) {
        const int steps = dx * dx + dy * dy;
        if (holds(x(i) + dx, y(i) + dy) && (steps == 1 || (steps == 2 && joins_corners)))
          visit(i + dy * size.width + dx);
      }
    }
  }

  // For each pixel, the first of those that a chain of neighbours with its value leads to.
  std::vector<int> first_pixels(const Numbers& values) const;
};

Numbers numbers_of(const Array& array);

// Of some pixels: how many, and their left, top, right and bottom.
struct Box {
  int count = 0, left = 0, top = 0, right = 0, bottom = 0;

  void add(int x, int y);
};

}  // namespace harness

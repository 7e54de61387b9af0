// Puts contour pixels in order by following the cracks between their region and the others, with
// the region on the left. The lists go to host memory, so both back ends do this there.
#include <algorithm>
#include <span>
#include <vector>

#include "cpu/parallel.hpp"
#include "ops/regions/contours/directions.hpp"

namespace pixmill::regions {
namespace {

// Each is the last turned counterclockwise, and so the way to walk along the last.
constexpr NppiPoint sides[] = {{0, -1}, {-1, 0}, {0, 1}, {1, 0}};

NppiPoint operator+(NppiPoint a, NppiPoint b) { return {a.x + b.x, a.y + b.y}; }

class Walker {
 public:
  explicit Walker(NppiSize size) : size_(size) {}

  // Chains that the image's edge cuts come first, and then the loops; each kind by its first pixel.
  const std::vector<NppiPoint>& in_order(std::span<ContourPixel> pixels) {
    std::ranges::sort(pixels);
    pixels_ = pixels;
    marks_.assign(pixels.size(), 0);
    order_.clear();
    for (const bool wants_chains : {true, false}) {
      for (std::size_t i = 0; i < pixels.size(); ++i) {
        const NppiPoint at = place(i);
        for (int side = 0; side < 4; ++side) {
          if (!is_inside(at + sides[side]) || has_own(i, sides[side])) continue;
          if (!wants_chains || !is_inside(at + sides[(side + 3) % 4])) follow(i, side);
        }
      }
    }
    // None is left, unless the direction image is not what the info function wrote.
    for (std::size_t i = 0; i < pixels.size(); ++i) list(i);
    return order_;
  }

 private:
  // A pixel's other marks say which of its sides have been walked.
  static constexpr Npp8u is_listed = 1 << 4;

  NppiPoint place(std::size_t i) const {
    const auto index = static_cast<Npp32u>(pixels_[i] >> 8);
    const auto width = static_cast<Npp32u>(size_.width);
    return {static_cast<int>(index % width), static_cast<int>(index / width)};
  }

  bool is_inside(NppiPoint p) const {
    return p.x >= 0 && p.y >= 0 && p.x < size_.width && p.y < size_.height;
  }
  bool has_own(std::size_t i, NppiPoint step) const {
    return (pixels_[i] & direction_bit(step.x, step.y)) != 0;
  }

  // A neighbour is seldom far away in the sorted list, so the search widens from pixel `i`.
  std::size_t neighbour(std::size_t i, NppiPoint step) const {
    const ContourPixel wanted = ((pixels_[i] >> 8) + Index{step.y} * size_.width + step.x) << 8;
    const std::size_t last = pixels_.size() - 1;
    std::size_t begin = i;
    std::size_t end = i;
    for (std::size_t reach = 1; begin > 0 && pixels_[begin] >> 8 << 8 > wanted; reach *= 2)
      begin -= lesser(reach, begin);
    for (std::size_t reach = 1; end < last && pixels_[end] < wanted; reach *= 2)
      end = lesser(end + reach, last);
    return std::lower_bound(&pixels_[begin], &pixels_[end], wanted) - pixels_.data();
  }

  void list(std::size_t i) {
    if ((marks_[i] & is_listed) == 0) order_.push_back(place(i));
    marks_[i] |= is_listed;
  }

  void follow(std::size_t i, int side) {
    while ((marks_[i] >> side & 1) == 0) {
      marks_[i] |= 1 << side;
      list(i);
      const NppiPoint ahead = sides[(side + 1) % 4];
      if (!is_inside(place(i) + ahead)) return;
      if (const NppiPoint corner = ahead + sides[side]; has_own(i, corner)) {
        if (has_own(i, ahead)) list(neighbour(i, ahead));
        i = neighbour(i, corner);
        side = (side + 3) % 4;
      } else if (has_own(i, ahead)) {
        i = neighbour(i, ahead);
      } else {
        side = (side + 1) % 4;
      }
    }
  }

  NppiSize size_;
  std::span<const ContourPixel> pixels_;
  std::vector<Npp8u> marks_;
  std::vector<NppiPoint> order_;
};

void write_list(const std::vector<NppiPoint>& order, bool is_counterclockwise, NppiRect box,
                NppiContourPixelGeometryInfo* list) {
  const auto count = static_cast<Npp32u>(order.size());
  const auto at = [&](Npp32u i) { return order[is_counterclockwise ? i : count - 1 - i]; };
  for (Npp32u i = 0; i < count; ++i) {
    const Npp32u before = (i == 0 ? count : i) - 1;
    const Npp32u after = i + 1 == count ? 0 : i + 1;
    const auto forwards = static_cast<int>(is_counterclockwise ? i : count - 1 - i);
    list[i] = {
        at(i), at(before), at(i), at(after), forwards, static_cast<int>(count) - 1 - forwards,
        0,     count - 1,  after, before,    1,        1,
        1,     0};
  }
  if (count == 0) return;
  list[0].oContourPrevPixelLocation = {box.x, box.y};
  list[0].oContourNextPixelLocation = {box.width, box.height};
}

}  // namespace

void walk_contours(const ContourWalk& walk) {
  const Npp32u* offsets = walk.offsets;
  const Npp32u start = offsets[walk.first];
  // Threads share out the pixels, and each takes the lists that begin in its part.
  const auto part = [&](int begin, int end) {
    Walker walker(walk.size);
    const auto first = std::lower_bound(offsets + walk.first, offsets + walk.last, start + begin);
    for (Index label = first - offsets; label < walk.last && offsets[label] < start + end;
         ++label) {
      const std::span pixels(walk.pixels + (offsets[label] - start), walk.counts[label]);
      write_list(walker.in_order(pixels), walk.is_counterclockwise,
                 walk.regions[label].oMarkerLabelBoundingBox, walk.lists + offsets[label]);
    }
  };
  constexpr Index cost_of_pixel = 200;
  cpu::for_plain_ranges(static_cast<int>(offsets[walk.last] - start), cost_of_pixel, part);
}

}  // namespace pixmill::regions

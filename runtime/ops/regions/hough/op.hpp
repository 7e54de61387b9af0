// Hough lines: the peaks of the accumulator, in the order of their angles and then their distances.
#pragma once

#include "ops/regions/hough/votes.hpp"

namespace pixmill {
namespace regions {

struct HoughCells : HoughSpace {
  // The rest of a cell is its votes.
  static constexpr Npp32u is_line = 1U << 31;

  PIXMILL_SHARED Index count() const { return cell_count(); }
  PIXMILL_SHARED int angle_at(Index i) const { return static_cast<int>(i) / bins; }
  PIXMILL_SHARED int bin_at(Index i) const { return static_cast<int>(i) % bins; }
  PIXMILL_SHARED Npp32u read(int angle, int bin) const {
    return has_cell(angle, bin) ? Atomic::peek(cell(angle, bin)) : 0;
  }
};

struct ClearVotes : HoughCells {
  PIXMILL_SHARED void operator()(Index i) const {
    if (i > 0) cells[i] = 0;
  }
};

struct MarkLines : HoughCells {
  Npp32u least_votes;
  NppPointPolar low, high;

  PIXMILL_SHARED void operator()(Index i) const {
    constexpr int radius = 2;
    const int angle = angle_at(i);
    const int bin = bin_at(i);
    const Npp32u votes = read(angle, bin);
    if (votes < least_votes) return;
    Npp32u most = 0;
    for (int other = angle - radius; other <= angle + radius; ++other) {
      for (int step = -radius; step <= radius; ++step)
        most = greater(most, read(other, bin + step) & ~is_line);
    }
    const auto [rho, theta] = line(angle, bin);
    if (votes == most && rho >= low.rho && rho <= high.rho && theta >= low.theta &&
        theta <= high.theta)
      Atomic::store(cell(angle, bin), votes | is_line);
  }
};

// A chunk is an angle. Its total takes the place of its first bin's votes, which are done with.
struct ListLines : HoughCells {
  NppPointPolar* lines;
  Npp32u room;
  int* found;

  PIXMILL_SHARED int chunk_count() const { return angles; }
  PIXMILL_SHARED Index chunk_size() const { return bins; }
  PIXMILL_SHARED Npp32u value(Index i) const { return read(angle_at(i), bin_at(i)) / is_line; }
  PIXMILL_SHARED void keep_total(int angle, Npp32u sum) const {
    cell(angle, 0) = (cell(angle, 0) & is_line) | sum;
  }
  PIXMILL_SHARED Npp32u total(int angle) const { return cell(angle, 0) & ~is_line; }
  PIXMILL_SHARED void finish(Npp32u sum) const { *found = static_cast<int>(lesser(sum, room)); }

  PIXMILL_SHARED void operator()(Index i, Npp32u before) const {
    if (before < room && value(i) != 0) lines[before] = line(angle_at(i), bin_at(i));
  }
};

}  // namespace regions

class HoughLines {
 public:
  HoughLines(const Roi& roi, const Image<const Npp8u>& from, Value<NppPointPolar> spacing,
             Value<int> least_votes, Pointer<NppPointPolar> lines, Value<int> room,
             Pointer<int> found, Pointer<Npp8u> scratch)
      : votes_{{roi, spacing}, from.view(roi.size.width)},
        least_votes_(regions::positive(least_votes)),
        lines_(lines.data),
        room_(regions::positive(room)),
        found_(found.data) {
    votes_.space.place_in(scratch.data);
  }

  HoughLines(const Roi& roi, const Image<const Npp8u>& from, Value<NppPointPolar> spacing,
             Value<int> least_votes, Pointer<NppPointPolar> lines, Pointer<NppPointPolar> limits,
             Value<int> room, Pointer<int> found, Pointer<Npp8u> scratch)
      : HoughLines(roi, from, spacing, least_votes, lines, room, found, scratch) {
    low_ = limits.data[0];
    high_ = limits.data[1];
  }

  template <class Runner>
  void run(const Runner& runner) const {
    using namespace regions;
    const HoughCells cells{votes_.space};
    runner.each(ClearVotes{cells});
    runner(votes_);
    runner.each(MarkLines{cells, least_votes_, low_, high_});
    runner.scan(ListLines{cells, lines_, room_, found_});
  }

 private:
  regions::HoughVotes votes_;
  Npp32u least_votes_;
  NppPointPolar* lines_;
  Npp32u room_;
  int* found_;
  NppPointPolar low_{-INFINITY, -INFINITY}, high_{INFINITY, INFINITY};
};

inline void hough_scratch_size(const Roi& roi, Value<NppPointPolar> spacing, Value<int> room,
                               Pointer<int> bytes) {
  regions::positive(room);
  *bytes.data = static_cast<int>(regions::HoughSpace(roi, spacing).bytes());
}

}  // namespace pixmill

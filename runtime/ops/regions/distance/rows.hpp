// The second half of a distance transform: of the columns' nearest sites, the nearest to each pixel
// of a row, and the leftmost of several. Each back end searches in its own way, and then writes
// this.
#pragma once

#include "ops/regions/distance/columns.hpp"

namespace pixmill::regions {

// An image of one of the depths that these functions take, so that they all share a kernel.
struct AnyDepth {
  View<void> view{};
  int bytes = 0;

  template <class T>
  static AnyDepth of(View<T> view) {
    return {{const_cast<std::remove_const_t<T>*>(view.data), view.step}, sizeof(T)};
  }

  template <class T>
  PIXMILL_SHARED T& at(int x, int y) const {
    return View<T>{static_cast<T*>(view.data), view.step}.row(y)[x];
  }
};

// For measuring to the sites' edge, and not to their centres.
struct SiteEdge {
  bool is_wanted = false;
  AnyDepth coverage{};  // of floats; absent for integers, which cover a pixel or do not
  double cutoff = 0;
  bool sites_are_covered = true;
  NppiPoint64f shift{};
  double sign = 1;

  // How much of a pixel is on the sites' side.
  PIXMILL_SHARED double share(int x, int y, double if_whole) const {
    if (coverage.bytes == 0) return if_whole;
    const double value = coverage.bytes == 4 ? coverage.at<float>(x, y) : coverage.at<double>(x, y);
    if (!(value > 0 && value < 1 && value >= cutoff)) return if_whole;
    return sites_are_covered ? value : 1 - value;
  }

  // The edge runs between the site and the next pixel on the way from it, as their shares say.
  PIXMILL_SHARED double distance(NppiPoint site, int dx, int dy) const {
    const bool is_level = dx * dx >= dy * dy;
    const int x = site.x + (is_level ? clamped(dx, -1, 1) : 0);
    const int y = site.y + (is_level ? 0 : clamped(dy, -1, 1));
    const double across = dx + shift.x;
    const double down = dy + shift.y;
    const double to_centre = std::sqrt(across * across + down * down);
    return greater(to_centre + 0.5 - share(site.x, site.y, 1) - share(x, y, 0), 0.0);
  }
};

struct NearestInRows {
  using Pairs = View<Npp16s>;

  SiteColumns columns;
  AnyDepth distances;
  Pairs sites{}, same_sites{}, offsets{};
  bool offsets_have_signs = true;
  SiteEdge edge{};
  bool skips_sites = false;

  PIXMILL_SHARED bool wants_site() const {
    return sites.data != nullptr || same_sites.data != nullptr || offsets.data != nullptr ||
           edge.is_wanted;
  }

  // All that a call without wants_site() writes.
  PIXMILL_SHARED void write_distance(int x, int y, int column, int gap) const {
    // Below this, a float's root rounds and truncates as a double's does.
    constexpr int exact_in_float = 1 << 22;
    if (gap == SiteColumns::endless) return store(x, y, double{INFINITY});
    const int square = (x - column) * (x - column) + gap * gap;
    if (square >= exact_in_float || distances.bytes == sizeof(double))
      return store(x, y, std::sqrt(static_cast<double>(square)));
    // The GPU's root takes a slow branch for 0.
    const float root = std::sqrt(static_cast<float>(greater(square, 1)));
    store(x, y, square == 0 ? 0 : root);
  }

  PIXMILL_SHARED void write(int x, int y, int column, int gap) const {
    if (skips_sites && column == x && gap == 0) return;
    const bool is_found = gap != SiteColumns::endless;
    const NppiPoint site{is_found ? column : SiteColumns::nowhere, columns.nearest_row(column, y)};
    const int dx = is_found ? x - site.x : NPP_MAX_16S;
    const int dy = is_found ? y - site.y : NPP_MAX_16S;
    store_pair(sites, x, y, site);
    store_pair(same_sites, x, y, site);
    store_pair(
        offsets, x, y,
        offsets_have_signs ? NppiPoint{dx, dy} : NppiPoint{greater(dx, -dx), greater(dy, -dy)});
    if (distances.view.data == nullptr) return;
    if (!edge.is_wanted || (dx == 0 && dy == 0)) return write_distance(x, y, column, gap);
    store(x, y, edge.sign * (is_found ? edge.distance(site, dx, dy) : double{INFINITY}));
  }

 private:
  template <class Real>
  PIXMILL_SHARED void store(int x, int y, Real distance) const {
    if (distances.bytes == sizeof(float)) {
      distances.at<float>(x, y) = static_cast<float>(distance);
    } else if (distances.bytes == sizeof(double)) {
      distances.at<double>(x, y) = distance;
    } else {
      distances.at<Npp16u>(x, y) = truncate<Npp16u>(distance);
    }
  }

  PIXMILL_SHARED static void store_pair(Pairs pairs, int x, int y, NppiPoint pair) {
    if (pairs.data == nullptr) return;
    pairs.row(y)[2 * x] = static_cast<Npp16s>(pair.x);
    pairs.row(y)[2 * x + 1] = static_cast<Npp16s>(pair.y);
  }
};

template <class Runner, class T>
void measure_distances(const Runner& runner, const Sites<T>& sites, const NearestInRows& rows) {
  runner.each(FindSites<T>{rows.columns, sites});
  runner.each(LinkBands{rows.columns});
  runner(rows);
}

}  // namespace pixmill::regions

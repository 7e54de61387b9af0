// NPP's bit for each of a pixel's eight neighbours.
#pragma once

#include "ops/regions/connectivity.hpp"

namespace pixmill::regions {

PIXMILL_SHARED Npp32u direction_bit(int dx, int dy) {
  if (dy < 0) return NPP_CONTOUR_DIRECTION_NORTH_EAST << (1 - dx);
  if (dy > 0) return NPP_CONTOUR_DIRECTION_SOUTH_EAST << (1 - dx);
  return dx < 0 ? NPP_CONTOUR_DIRECTION_WEST : NPP_CONTOUR_DIRECTION_EAST;
}

// A contour pixel's index in row order, above a byte with the directions of its own region.
using ContourPixel = Npp64u;

// Writes the lists of the labels from `first` to before `last`, each in the order of a walk along
// it. `pixels` has each label's, in any order, from its offset less that of `first`.
struct ContourWalk {
  NppiSize size;
  int first, last;
  bool is_counterclockwise;
  const Npp32u *offsets, *counts;
  const NppiCompressedMarkerLabelsInfo* regions;
  ContourPixel* pixels;
  NppiContourPixelGeometryInfo* lists;
};

void walk_contours(const ContourWalk& walk);

}  // namespace pixmill::regions

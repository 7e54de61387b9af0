// A row as runs of whole pixels that fill 16-byte packs, and an edge of single pixels.
#pragma once

#include "core/portable.hpp"

namespace pixmill {

template <class T, int Channels>
struct RowRuns {
  static constexpr int per_pack = 16 / sizeof(T);
  static constexpr int packs = Channels == 3 ? 3 : 1;
  static constexpr int pixels = packs * per_pack / Channels;

  int margin;  // pixels before the first run
  int count;
  int edge;

  // With margins, runs can be fetched at any alignment, and still nothing outside the row is read.
  PIXMILL_SHARED RowRuns(int width, bool has_margins)
      : margin(has_margins ? divide_up(per_pack, Channels) : 0),
        count(greater(width - 2 * margin, 0) / pixels),
        edge(width - count * pixels) {}

  // Both give elements from the row's start.
  PIXMILL_SHARED int run_at(int run) const { return (margin + run * pixels) * Channels; }
  PIXMILL_SHARED int edge_at(int i) const {
    return (i < margin ? i : i + count * pixels) * Channels;
  }
};

}  // namespace pixmill

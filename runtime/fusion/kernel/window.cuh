// The last few rows of an image, in registers, as a filter's own call would have seen them.
#pragma once

#include "core/bordered.hpp"
#include "fusion/kernel/tile.cuh"

namespace pixmill::fusion {

// The window reaches `Left` and `Above` of its pixel. Rows that come straight from memory repeat
// the image's first and last already.
template <class Tile, class Entry, int Channels, int Width, int Height, int Left, int Above,
          bool WidensRows, Edge Beyond, bool RowsRepeat>
class Window {
  using Source = typename Entry::Source;
  using Entered = typename Entry::Entered;
  static constexpr int pixels = Tile::pixels;

 public:
  static constexpr int channels = Channels;
  static constexpr int width = Width;
  static constexpr int height = Height;
  static constexpr int elements = pixels * Channels;  // of a lane's own
  using Own = Pixel<Entered, elements>;
  using Widened = Pixel<Entered, (pixels + Width - 1) * Channels>;

  // From the top.
  PIXMILL_SHARED const auto& row(int y) const { return rows_[y]; }

  // With the neighbouring lanes' pixels on both sides.
  PIXMILL_SHARED static Widened widened([[maybe_unused]] const Own& own) {
    Widened all{};
#ifdef __CUDA_ARCH__
#pragma unroll
    for (int i = 0; i < (pixels + Width - 1) * Channels; ++i) {
      const int x = i / Channels - Left;
      const int lane = x >= 0 ? x / pixels : -divide_up(-x, pixels);
      const Entered value = own[(x - lane * pixels) * Channels + i % Channels];
      all[i] = lane == 0  ? value
               : lane < 0 ? __shfl_up_sync(all_lanes, value, -lane)
                          : __shfl_down_sync(all_lanes, value, lane);
    }
#endif
    return all;
  }

  // Takes in row `y`. With Edge::memory, `source` is the plane and its border.
  template <class Whole, class... Memory>
  __device__ void push(const Tile& tile, int y, const Whole& segment, const Memory&... source) {
    Own own;
#pragma unroll
    for (int i = 0; i < elements; ++i)
      own[i] = widen_as_int<Entered>(segment.template get<Source>(i));
    const bool is_outside = static_cast<unsigned>(y) >= static_cast<unsigned>(tile.size.height);
    if ((Width > 1 && tile.passes_a_side()) || (Beyond != Edge::replicate && is_outside)) {
      stay_a_branch();
      fill_outside(tile, y, is_outside, own, source...);
    }
#pragma unroll
    for (int i = 1; i < Height; ++i) rows_[i - 1] = rows_[i];
    if constexpr (WidensRows) {
      rows_[Height - 1] = widened(own);
    } else {
      rows_[Height - 1] = own;
    }
    if constexpr (Beyond == Edge::replicate && !RowsRepeat && Height > 1) repeat_rows(tile, y);
  }

 private:
  __device__ void repeat_rows(const Tile& tile, int y) {
    if (static_cast<unsigned>(y - 1) < static_cast<unsigned>(tile.size.height - 1)) return;
    stay_a_branch();
    if (y > 0) rows_[Height - 1] = rows_[Height - 2];
#pragma unroll
    for (int i = 0; i < Height - 1; ++i) {
      if (y == 0) rows_[i] = rows_[Height - 1];
    }
  }

  __device__ static void fill_outside(const Tile& tile, int /*y*/, bool is_outside, Own& own) {
    const int last = tile.size.width - 1;
#pragma unroll
    for (int c = 0; c < Channels; ++c) {
      Entered before{};
      Entered after{};
      if constexpr (Beyond == Edge::replicate) {
        after = own[elements - Channels + c];
#pragma unroll
        for (int x = 0; Tile::is_ragged && x < pixels - 1; ++x)
          after = x == last % pixels ? own[x * Channels + c] : after;
        before = __shfl_sync(all_lanes, own[c], Tile::left_lanes);
        after = __shfl_sync(all_lanes, after, static_cast<unsigned>(last - tile.left) / pixels);
      }
      const Entered filling = tile.x < 0 ? before : after;
#pragma unroll
      for (int x = 0; x < pixels; ++x) {
        // Of a whole lane past a side, windows reach only the nearest pixels.
        const bool is_reached = Tile::is_ragged || x < Width - 1 - Left || x >= pixels - Left;
        if ((is_reached && is_past_a_side(tile, x)) || (Beyond == Edge::zero && is_outside))
          own[x * Channels + c] = filling;
      }
    }
  }

  template <class Plane>
  __device__ static void fill_outside(const Tile& tile, int y, bool is_outside, Own& own,
                                      const Plane& plane, const Border& border) {
    // No pixel's window reaches further, so the call does not own that memory.
    if (y < -Above || y >= tile.size.height + Height - 1 - Above) return;
    const int row = border.row(y);
#pragma unroll
    for (int i = 0; i < pixels; ++i) {
      const int x = tile.x + i;
      if (!is_outside && !is_past_a_side(tile, i)) continue;
      if (x < -Left || x >= tile.size.width + Width - 1 - Left) continue;
      const int column = border.column(x);
      const bool is_zero = row == Border::nowhere || column == Border::nowhere;
      const auto* pixel = reinterpret_cast<const Source*>(plane.origin + Index{row} * plane.step) +
                          column * Index{Channels};
#pragma unroll
      for (int c = 0; c < Channels; ++c)
        own[i * Channels + c] = is_zero ? Entered{} : widen_as_int<Entered>(pixel[c]);
    }
  }

  __device__ static bool is_past_a_side(const Tile& tile, int pixel) {
    const int x = tile.x + (Tile::is_ragged ? pixel : 0);
    return static_cast<unsigned>(x) >= static_cast<unsigned>(tile.size.width);
  }

  std::conditional_t<WidensRows, Widened, Own> rows_[Height]{};
};

}  // namespace pixmill::fusion

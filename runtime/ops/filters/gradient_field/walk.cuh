// A warp walks down a strip of a GradientField, a column a lane, with nothing in shared memory.
#pragma once

#include "gpu/launch.cuh"
#include "gpu/pack.cuh"
#include "ops/filters/gradient_field/field.hpp"

namespace pixmill::cuda {

inline constexpr int gradient_warps = 4;
inline constexpr int gradient_threads = gradient_warps * warp_size;

// The walk covers a tile of the ROI, and `Reach` more gradients all round it.
template <int Side, int Channels, int Reach>
class GradientWalk {
 public:
  static constexpr int width = warp_size - 2 * Reach;
  // Each lane finds one of the source's rows for the whole warp.
  static constexpr int height = width - (Side - 1);

  static Tiles tiles(NppiSize size) { return {size.width, size.height, width, height}; }
  static Grid grid(Tiles tiles) {
    return {divide_up<unsigned>(tiles.count, gradient_warps), gradient_threads};
  }

  // The shuffle shows the compiler that the lanes agree, which spares every later one a check.
  __device__ static unsigned own_tile() {
    return blockIdx.x * gradient_warps + __shfl_sync(whole_warp, Warp::index(), 0);
  }

  int x;  // this lane's
  int top, bottom;

  __device__ GradientWalk(const GradientField& field, Tiles tiles)
      : x(tiles.column(own_tile()) * width - Reach + Warp::rank()),
        top(tiles.row(own_tile()) * height),
        bottom(top + lesser(height, field.size.height - top)),
        field_(field),
        first_(greater(top - Reach, field.rows.begin)) {
    const Bordered<Npp8u>& source = field.source;
    const int centre = clamped(lesser(x, field.size.width - 1 + Reach), field.columns.begin,
                               field.columns.end - 1);
#pragma unroll
    for (int j = 0; j < Side; ++j) {
      const int column = source.border.column(centre + j - Side / 2);
      const bool is_seen = column != Border::nowhere;
      taps_[j] = pinned(source.view.at(is_seen ? column * Channels : 0, 0));
      smoothing_[j] = is_seen ? field.smoothing<Side>(j) : 0;
      differencing_[j] = is_seen ? GradientField::differencing<Side>(j) : 0;
    }
    source_row_ =
        source.border.row(lesser(first_ + Warp::rank(), bottom - 1 + Reach + Side - 1) - Side / 2);
    if (source_row_ != Border::nowhere) prefetch(taps_[Side / 2].row(source_row_));
  }

  __device__ bool has_results() const {
    return Warp::rank() >= Reach && Warp::rank() < Reach + width && x < field_.size.width;
  }

  // The first gradient, which stands for those above it too.
  __device__ Slope start() {
#pragma unroll
    for (int i = 0; i < Side - 1; ++i) take_row(i);
    return advance(first_);
  }

  // Calls `visit(y, slope)` with each later one: the last that row `y` needs. The first few rows
  // may lie above the tile.
  template <class Visit>
  __device__ void proceed(Slope slope, Visit visit) {
    const int end = lesser(bottom + Reach, field_.rows.end);
    int y = first_ + 1;
#pragma unroll(Side)
    for (; y < end; ++y) visit(y - Reach, slope = advance(y));
#pragma unroll 1
    for (; y < bottom + Reach; ++y) visit(y - Reach, slope);
  }

 private:
  struct Across {
    int smoothed, differenced;
  };

  __device__ void take_row(int nth) {
    const int row = __shfl_sync(whole_warp, source_row_, nth);
    const bool is_seen = row != Border::nowhere;
#pragma unroll
    for (int c = 0; c < Channels; ++c) {
#pragma unroll
      for (int i = 0; i < Side - 1; ++i) across_[c][i] = across_[c][i + 1];
      Across newest{};
#pragma unroll
      for (int j = 0; j < Side; ++j) {
        const int pixel = taps_[j].row(is_seen ? row : 0)[c];
        newest.smoothed += smoothing_[j] * pixel;
        if (j != Side / 2) newest.differenced += differencing_[j] * pixel;
      }
      across_[c][Side - 1] = is_seen ? newest : Across{};
    }
  }

  __device__ Slope advance(int y) {
    take_row(y - first_ + Side - 1);
    Slope steepest;
#pragma unroll
    for (int c = 0; c < Channels; ++c) {
      int right = 0;
      int down = 0;
#pragma unroll
      for (int i = 0; i < Side; ++i) {
        right += field_.smoothing<Side>(i) * across_[c][i].differenced;
        down += GradientField::differencing<Side>(i) * across_[c][i].smoothed;
      }
      const Slope slope{static_cast<float>(right), static_cast<float>(down)};
      steepest = c == 0 ? slope : GradientField::steeper(steepest, slope);
    }
    return steepest;
  }

  const GradientField& field_;
  int first_;
  int source_row_;
  View<const Npp8u> taps_[Side];
  // Zero for a column of the constant border.
  int smoothing_[Side], differencing_[Side];
  Across across_[Channels][Side]{};
};

}  // namespace pixmill::cuda

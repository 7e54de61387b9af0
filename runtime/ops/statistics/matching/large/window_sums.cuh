// The sum and the sum of squares of each window of a tile, a band of rows at a time.
//
// A warp finds how much a row's windows differ from those above them, from prefix sums along the
// source row that enters and the one that leaves. A thread then adds those changes down its column.
#pragma once

#include "gpu/ordered_sum.cuh"
#include "ops/statistics/matching/large/plane.cuh"
#include "ops/statistics/matching/large/tuning.cuh"

namespace pixmill::cuda {

template <class T>
class WindowSums {
  using Tuning = LargeMatchTuning;
  static constexpr int warps = Tuning::warps;
  static constexpr int columns = Tuning::columns;
  static constexpr bool is_exact = std::integral<T>;
  static constexpr int run = 4;  // a lane's neighbouring columns

  __host__ __device__ static constexpr int padded(int x) { return x + x / 16; }

 public:
  using Sum = std::conditional_t<is_exact, Npp64s, double>;

  struct Sums {
    Sum sum, squares;
    int spoilt;  // pixels that no transform takes

    __device__ Sums operator+(const Sums& other) const {
      return {sum + other.sum, squares + other.squares, spoilt + other.spoilt};
    }
    __device__ Sums operator-() const { return {-sum, -squares, -spoilt}; }
  };

  // A warp's changes.
  struct Line {
    Sum sums[padded(columns)];
    Sum squares[padded(columns)];
    double entered_squares;
    int spoilt[is_exact ? 1 : padded(columns)];

    __device__ Sums get(int x) const {
      return {sums[padded(x)], squares[padded(x)], is_exact ? 0 : spoilt[padded(x)]};
    }
    __device__ void set(int x, const Sums& to) {
      sums[padded(x)] = to.sum, squares[padded(x)] = to.squares;
      if constexpr (!is_exact) spoilt[padded(x)] = to.spoilt;
    }
  };

  // The plane starts at the tile's first window, and the tile has `width` results in a row.
  __device__ WindowSums(const MatchPlane<T>& plane, NppiSize window, int width, Line* lines)
      : plane_(plane), window_(window), width_(width), lines_(lines) {}

  // Takes all of the first window's rows but its last.
  __device__ void start() {
    constexpr int group = Tuning::rows_in_flight;
    sum_across([&](int x, Sums(&sums)[run], double& entered) {
#pragma unroll 1
      for (int y = Warp::index(); y < window_.height - 1; y += group * warps) {
        T pixels[group][run];
#pragma unroll
        for (int i = 0; i < group; ++i)
          fetch(x, y + i * warps, y + i * warps < window_.height - 1, pixels[i]);
#pragma unroll
        for (int i = 0; i < group * run; ++i) add<1>(sums[i % run], pixels[i / run][i % run]);
      }
      entered += squares_in(sums);
    });
    Block::sync();
#pragma unroll 1
    for (int line = 0; line < warps; ++line) move_down(line);
  }

  // For a band with a row for each warp. The block must sync before and after.
  __device__ void find_changes(int top) const {
    const int y = top + Warp::index();
    sum_across([&](int x, Sums(&sums)[run], double& entered) {
      T entering[run], leaving[run];
      fetch(x, y + window_.height - 1, true, entering);
      fetch(x, y - 1, y > 0, leaving);
#pragma unroll
      for (int i = 0; i < run; ++i) add<1>(sums[i], entering[i]);
      entered += squares_in(sums);
#pragma unroll
      for (int i = 0; i < run; ++i) add<-1>(sums[i], leaving[i]);
    });
  }

  // The sums of this thread's next window, which is in the band's row `line`.
  __device__ const Sums& move_down(int line) {
    if constexpr (!is_exact) tile_squares_ += lines_[line].entered_squares;
    if (Block::rank() < width_) window_sums_ = window_sums_ + lines_[line].get(Block::rank());
    return window_sums_;
  }

  // Of all the floats that the sums have run through.
  __device__ double tile_squares() const { return tile_squares_; }

 private:
  __device__ void fetch(int x, int y, bool is_wanted, T (&pixels)[run]) const {
    const auto row = plane_.row(y, is_wanted);
#pragma unroll
    for (int i = 0; i < run; ++i) pixels[i] = row[x + i];
  }

  template <int Sign>
  __device__ void add(Sums& sums, T pixel) const {
    auto value = plane_.value_of(pixel);
    if constexpr (!is_exact) {
      if (!is_transformable(value)) value = 0, sums.spoilt += Sign;
    }
    const Sum wide = value;
    sums.sum += Sign > 0 ? wide : -wide;
    sums.squares = multiply_add<Sum>(Sign > 0 ? wide : -wide, wide, sums.squares);
  }

  __device__ static double squares_in(const Sums (&sums)[run]) {
    if constexpr (is_exact)
      return 0;
    else
      return (sums[0].squares + sums[1].squares) + (sums[2].squares + sums[3].squares);
  }

  template <class Shuffle>
  __device__ static Sums shuffled(const Sums& sums, Shuffle shuffle) {
    return {shuffle(sums.sum), shuffle(sums.squares), is_exact ? 0 : shuffle(sums.spoilt)};
  }

  // Leaves in the warp's line each window's sum of the columns that `take` adds up.
  template <class Take>
  __device__ void sum_across(Take take) const {
    Line& line = lines_[Warp::index()];
    Sums earlier{};
    double entered = 0;
#pragma unroll 1
    for (int first = 0; first < width_ + window_.width - 1; first += run * warp_size) {
      const int x = first + run * Warp::rank();
      Sums sums[run]{};
      take(x, sums, entered);
#pragma unroll
      for (int i = 1; i < run; ++i) sums[i] = sums[i] + sums[i - 1];
      Sums through = sums[run - 1];
#pragma unroll
      for (int distance = 1; distance < warp_size; distance *= 2) {
        const Sums other =
            shuffled(through, [&](auto v) { return __shfl_up_sync(whole_warp, v, distance); });
        if (Warp::rank() >= distance) through = through + other;
      }
      const Sums before = earlier + through + -sums[run - 1];
      earlier = earlier +
                shuffled(through, [](auto v) { return __shfl_sync(whole_warp, v, warp_size - 1); });
#pragma unroll
      for (int i = 0; i < run; ++i) {
        if (x < columns) line.set(x + i, -(i == 0 ? before : before + sums[greater(i - 1, 0)]));
      }
      __syncwarp();
#pragma unroll
      for (int i = 0; i < run; ++i) {
        const int left = x + i + 1 - window_.width;
        if (left >= 0 && left < width_) line.set(left, line.get(left) + (before + sums[i]));
      }
    }
    if constexpr (!is_exact) {
      entered = warp_sum(Pixel<double, 1>{entered})[0];
      if (Warp::rank() == 0) line.entered_squares = entered;
    }
  }

  const MatchPlane<T>& plane_;
  NppiSize window_;
  int width_;
  Line* lines_;
  Sums window_sums_{};
  double tile_squares_ = 0;
};

}  // namespace pixmill::cuda

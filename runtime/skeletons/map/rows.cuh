// Each row is cut into packs that are aligned in the destination, and loose elements at its ends.
// A warp takes 32 packs or 32 loose elements of up to four rows, and fetches all before it computes
// any. They lie a multiple of 16 rows apart, so that whatever the steps they are cut alike.
// A signal's tail is all loose, and goes to the warps after the rows'.
#pragma once

#include "gpu/launch.cuh"
#include "gpu/pack.cuh"
#include "skeletons/map/job.hpp"
#include "skeletons/map/tuning.cuh"

namespace pixmill::cuda {

template <class Job>
inline constexpr int map_pack = widest_access / Job::widest_element;

template <class Job>
class RowCuts {
 public:
  static constexpr int pack = map_pack<Job>;
  using Result = typename Job::Result;

  // The loose elements of a row are [0, head) and those after its packs.
  struct Row {
    Index head;
    Index packs;
  };

  explicit RowCuts(const Job& job) : width_(job.width) {
    const int rows = map_rows_for(job.width / pack * job.height * frames::in_launch());
    spacing_ = round_up(divide_up(job.height, rows), widest_access);
    const auto whole = []<class T>(View<T> view) { return view.rows_aligned_to(pack * sizeof(T)); };
    const bool aligned =
        whole(job.destination) &&
        std::apply([&](auto... source) { return (whole(source) && ...); }, job.sources);
    // A straddling fetch must stay inside the row.
    margin_ = aligned ? 0 : pack;
    // No head can align a pixel or complex number that starts in the middle of its size.
    if (!job.destination.rows_aligned_to(sizeof(Result))) margin_ = width_;
    const Index most_loose = aligned ? width_ % pack : lesser(width_, 2 * (margin_ + pack - 1));
    pack_warps_ = static_cast<int>(
        divide_up<Index>(greater<Index>(0, width_ - 2 * margin_) / pack, warp_size));
    loose_warps_ = static_cast<int>(divide_up<Index>(most_loose, warp_size));
  }

  Tiles tiles(int height) const {
    return {greater(1, pack_warps_ + loose_warps_), lesser(height, spacing_), 1, 1};
  }
  PIXMILL_SHARED int spacing() const { return spacing_; }
  __device__ int pack_warps() const { return pack_warps_; }

  __device__ Row of(View<Result> destination, int y) const {
    if (margin_ == 0) return {0, static_cast<Index>(static_cast<Npp64u>(width_) / pack)};
    const Result* row = destination.row(y);
    const Index head = margin_ + static_cast<int>(-address_of(row) / sizeof(Result) % pack);
    return {head, static_cast<Index>(
                      static_cast<Npp64u>(greater<Index>(0, width_ - margin_ - head)) / pack)};
  }

 private:
  Index width_;
  int spacing_;
  Index margin_;
  int pack_warps_;
  int loose_warps_;
};

// A thread's element `x` of the rows `top`, `top + spacing` and so on.
struct MapColumn {
  Index x;
  int top;
  int spacing;
  int height;

  __device__ bool has(int r) const { return r * spacing < height - top; }

  // The view from its first element on.
  template <class T>
  __device__ View<T> of(View<T> view) const {
    return pinned(view.at(x, top));
  }

  // In such a view. A row past the bottom reads the top one instead, which keeps fetches free of
  // branches.
  template <class T>
  __device__ T* in(View<T> own, int r) const {
    return own.row(has(r) ? r * spacing : 0);
  }
};

// Of N elements from `x` on.
template <int N>
__device__ Pixel<Channel, N> channels_from(Index x, Layout layout) {
  // A digit for each element. All layouts repeat after twelve.
  constexpr int period = 12;
  const Npp64u digits = layout.channels == 1   ? 0
                        : layout.channels == 2 ? 0x1010101010101010
                        : layout.channels == 3 ? 0x0210210210210210
                                               : 0x3210321032103210;
  const Npp64u own = digits >> 4 * layout.channel_at(x);
  Pixel<Channel, N> channels;
#pragma unroll
  for (int i = 0; i < N; ++i) channels[i] = {static_cast<int>(own >> 4 * (i % period) & 3)};
  return channels;
}

// A source's packs in a thread's rows. Each may straddle two aligned ones, as Straddle's do.
template <class T, int N>
class MapFetch {
 public:
  using Whole = Pack<T, N>;

  __device__ MapFetch(MapColumn column, View<const T> source) : column_(column) {
    const View<const char> own = column.of(source).template as<const char>();
    offset_ = static_cast<unsigned>(address_of(own.data) % Whole::bytes);
    aligned_ = pinned(own.at(-Index{offset_}, 0)).template as<const Whole>();
#pragma unroll
    for (int r = 0; r < map_rows; ++r) packs_[r] = *column.in(aligned_, r);
  }

  // Apart from the first loads, so that all of those are in flight together.
  __device__ void complete() {
    if (offset_ == 0) return;
    Whole next[map_rows];
#pragma unroll
    for (int r = 0; r < map_rows; ++r) next[r] = column_.in(aligned_, r)[1];
#pragma unroll
    for (int r = 0; r < map_rows; ++r)
      packs_[r] = Straddle<T, N>(packs_[r], next[r], offset_).shifted();
  }

  __device__ const Whole& operator[](int r) const { return packs_[r]; }

 private:
  MapColumn column_;
  View<const Whole> aligned_;
  unsigned offset_;
  Whole packs_[map_rows];
};

}  // namespace pixmill::cuda

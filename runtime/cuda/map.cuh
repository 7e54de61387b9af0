// Each row is cut into packs that are aligned in the destination, and loose elements at its ends.
// A warp takes 32 packs or 32 loose elements of four rows, and fetches all before it computes any.
#pragma once

#include <utility>

#include "cuda/launch.cuh"
#include "cuda/pack.cuh"
#include "jobs/map.hpp"

namespace pixmill {
namespace cuda {

inline constexpr int map_rows = 4;
inline constexpr int map_threads = 256;
// Larger blocks, so that fewer copies of a table are built.
inline constexpr int table_threads = 512;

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

  int warps() const { return pack_warps_ + loose_warps_; }
  __device__ int pack_warps() const { return pack_warps_; }

  __device__ Row of(const Result* row) const {
    const Index head = margin_ + static_cast<int>(-address_of(row) / sizeof(Result) % pack);
    return {head, static_cast<Index>(
                      static_cast<Npp64u>(greater<Index>(0, width_ - margin_ - head)) / pack)};
  }

 private:
  Index width_;
  Index margin_;
  int pack_warps_;
  int loose_warps_;
};

template <class Op, class Job, class... In>
__device__ void map_packs(const Op& op, const Job& job, const RowCuts<Job>& cuts, Index index,
                          int top, View<const In>... sources) {
  constexpr int n = map_pack<Job>;
  using Out = Pack<typename Job::Result, n>;
  Index x[map_rows];
  bool inside[map_rows];
  std::tuple<Straddle<In, n>...> fetched[map_rows];
  Out old[map_rows];
#pragma unroll
  for (int r = 0; r < map_rows; ++r) {
    const auto row = cuts.of(job.destination.row(top + r));
    x[r] = row.head + index * n;
    inside[r] = index < row.packs && r < job.height - top;
    if (!inside[r]) continue;
    fetched[r] = {Straddle<In, n>(sources.row(top + r) + x[r])...};
    if (job.layout.keeps_alpha()) old[r] = Out::load(job.destination.row(top + r) + x[r]);
  }
#pragma unroll
  for (int r = 0; r < map_rows; ++r) {
    if (!inside[r]) continue;
    Out out{};
    const auto compute = [&](const auto&... in) {
      Channel channel{job.layout.channel_at(x[r])};
#pragma unroll
      for (int i = 0; i < n; ++i) {
        out.set(i, apply_op(op, channel, in[i]...));
        channel.index = channel.index + 1 == job.layout.channels ? 0 : channel.index + 1;
      }
    };
    std::apply([&](const auto&... straddle) { compute(straddle.get()...); }, fetched[r]);
    if (job.layout.keeps_alpha()) out.keep_alpha(old[r], x[r]);
    out.store(job.destination.row(top + r) + x[r]);
  }
}

template <class Op, class Job, class... In>
__device__ void map_loose(const Op& op, const Job& job, const RowCuts<Job>& cuts, Index index,
                          int top, View<const In>... sources) {
  Index x[map_rows];
  bool inside[map_rows];
  std::tuple<In...> fetched[map_rows];
#pragma unroll
  for (int r = 0; r < map_rows; ++r) {
    const auto row = cuts.of(job.destination.row(top + r));
    x[r] = index < row.head ? index : index + row.packs * map_pack<Job>;
    inside[r] = x[r] < job.width && r < job.height - top &&
                job.layout.channel_at(x[r]) < job.layout.computed;
    if (inside[r]) fetched[r] = {sources.row(top + r)[x[r]]...};
  }
#pragma unroll
  for (int r = 0; r < map_rows; ++r) {
    if (!inside[r]) continue;
    const Channel channel{job.layout.channel_at(x[r])};
    job.destination.row(top + r)[x[r]] =
        std::apply([&](In... in) { return apply_op(op, channel, in...); }, fetched[r]);
  }
}

template <class Op, class Job>
__device__ void map_tile(const Op& op, const Job& job, const RowCuts<Job>& cuts, Tiles tiles,
                         unsigned tile) {
  const int column = tiles.column(tile);
  const int top = tiles.row(tile) * map_rows;
  const auto index = [](Index warp) { return warp * warp_size + Warp::rank(); };
  std::apply(
      [&](auto... sources) {
        if (column < cuts.pack_warps()) {
          map_packs(op, job, cuts, index(column), top, sources...);
        } else {
          map_loose(op, job, cuts, index(column - cuts.pack_warps()), top, sources...);
        }
      },
      job.sources);
}

template <class Job>
__global__ void __launch_bounds__(map_threads) map_kernel(Job job, RowCuts<Job> cuts, Tiles tiles) {
  const unsigned tile = blockIdx.x * (map_threads / warp_size) + Warp::index();
  if (tile < tiles.count) map_tile(job.op, job, cuts, tiles, tile);
}

// Blocks stay for the whole image, so that each builds its table once.
template <class Job>
__global__ void __launch_bounds__(table_threads, 2)
    map_with_table_kernel(Job job, RowCuts<Job> cuts, Tiles tiles) {
  const auto op = job.op.tabulate(dynamic_shared(), Block{});
  constexpr unsigned warps = table_threads / warp_size;
  for (unsigned tile = blockIdx.x * warps + Warp::index(); tile < tiles.count;
       tile += gridDim.x * warps) {
    map_tile(op, job, cuts, tiles, tile);
  }
}

}  // namespace cuda

template <class Op, class... Types>
void enqueue(const MapOver<Op, Types...>& job, cudaStream_t stream) {
  using namespace cuda;
  using Job = MapOver<Op, Types...>;
  const RowCuts<Job> cuts(job);
  const Tiles tiles(cuts.warps(), job.height, 1, map_rows);
  if constexpr (Tabulated<Op>) {
    const gpu::Device& device = gpu::current();
    const std::size_t bytes = job.op.table_bytes();
    if (bytes <= device.shared_per_block_on_request) {
      const unsigned blocks = lesser<unsigned>(
          divide_up<unsigned>(tiles.count, table_threads / warp_size), 2 * device.multiprocessors);
      launch(map_with_table_kernel<Job>, {blocks, table_threads, bytes}, stream, job, cuts, tiles);
      return;
    }
  }
  const unsigned blocks = divide_up<unsigned>(tiles.count, map_threads / warp_size);
  launch(map_kernel<Job>, {blocks, map_threads}, stream, job, cuts, tiles);
}

}  // namespace pixmill

// The kernels of a map: one for any op, and one for an op that first builds a table.
#pragma once

#include <utility>

#include "gpu/head_start.cuh"
#include "skeletons/map/rows.cuh"

namespace pixmill {
namespace cuda {

template <class Op>
concept HasLanes = requires { requires Op::has_lanes; };

// No lambda, in which nvcc 12 would compile the branch that is not taken.
template <class Result, int N, class Op, class... Packs>
__device__ __forceinline__ Pack<Result, N> compute_pack(const Op& op, const Channel* channels,
                                                        const Packs&... in) {
  using Out = Pack<Result, N>;
  if constexpr (HasLanes<Op>) {
    Out out;
    for (int w = 0; w < Out::words; ++w) {
      const LaneChannels<Result> lanes(&channels[w * N / Out::words]);
      out.word[w] = op.lanes(lanes, in.word[w]...);
    }
    return out;
  } else {
    return Out::of([&](int i) { return apply_op(op, channels[i], in[i]...); });
  }
}

template <class Op, class Job, class... In>
__device__ void map_packs(const Op& op, const Job& job, MapColumn column,
                          View<const In>... sources) {
  constexpr int n = map_pack<Job>;
  using Out = Pack<typename Job::Result, n>;
  const auto destination = column.of(job.destination);
  const auto channels = channels_from<n>(column.x, job.layout);
  Out old[map_rows]{};
  wait_for_turn();
  if (job.layout.keeps_alpha()) {
#pragma unroll
    for (int r = 0; r < map_rows; ++r) old[r] = Out::load(column.in(destination, r));
  }
  std::tuple<MapFetch<In, n>...> fetches{MapFetch<In, n>(column, sources)...};
  std::apply([](auto&... in) { (in.complete(), ...); }, fetches);
#pragma unroll
  for (int r = 0; r < map_rows; ++r) {
    if (r > 0 && !column.has(r)) break;
    Out out = std::apply(
        [&](const auto&... in) {
          return compute_pack<typename Job::Result, n>(op, channels.channel, in[r]...);
        },
        fetches);
    if (job.layout.keeps_alpha()) out.keep_alpha(old[r], column.x);
    out.store(column.in(destination, r));
  }
}

template <class Op, class Job, class... In>
__device__ void map_loose(const Op& op, const Job& job, MapColumn column,
                          View<const In>... sources) {
  const Channel channel{job.layout.channel_at(column.x)};
  if (channel.index >= job.layout.computed) return;
  std::tuple<In...> fetched[map_rows];
  wait_for_turn();
#pragma unroll
  for (int r = 0; r < map_rows; ++r) fetched[r] = {*column.in(column.of(sources), r)...};
#pragma unroll
  for (int r = 0; r < map_rows; ++r) {
    if (r > 0 && !column.has(r)) break;
    *column.in(column.of(job.destination), r) =
        std::apply([&](In... in) { return apply_op(op, channel, in...); }, fetched[r]);
  }
}

template <class Op, class Job>
__device__ void map_tile(const Op& op, const Job& job, const RowCuts<Job>& cuts, Tiles tiles,
                         unsigned tile) {
  const int warp = tiles.column(tile);
  MapColumn column{0, tiles.row(tile), cuts.spacing(), job.height};
  const auto row = cuts.of(job.destination, column.top);
  const auto run = [&](auto... sources) {
    if (tile >= tiles.count) {
      column = {(tile - tiles.count) * warp_size + Warp::rank(), job.height, 1, job.height + 1};
      if (column.x >= job.tail) return;
    } else if (warp < cuts.pack_warps()) {
      const Index index = Index{warp} * warp_size + Warp::rank();
      column.x = row.head + index * cuts.pack;
      if (index < row.packs) map_packs(op, job, column, sources...);
      return;
    } else {
      const Index index = Index{warp - cuts.pack_warps()} * warp_size + Warp::rank();
      column.x = index < row.head ? index : index + row.packs * cuts.pack;
      if (column.x >= job.width) return;
    }
    map_loose(op, job, column, sources...);
  };
  std::apply(run, job.sources);
}

template <class Job>
PIXMILL_SHARED unsigned tiles_with_tail(const Job& job, Tiles tiles) {
  return tiles.count + divide_up<unsigned>(job.tail, warp_size);
}

template <class Job>
__global__ void __launch_bounds__(map_threads)
    map_kernel(const __grid_constant__ HeadStart head, Job job, RowCuts<Job> cuts, Tiles tiles) {
  prefetch(head);
  if (job.op_loads()) wait_for_turn();
  const unsigned tile = blockIdx.x * (blockDim.x / warp_size) + Warp::index();
  map_tile(job.loaded_op(), job, cuts, tiles, tile);
}

template <class Job>
__device__ void prefetch_tile(const Job& job, int spacing, Tiles tiles, unsigned tile) {
  const Index x = (Index{tiles.column(tile)} * warp_size + Warp::rank()) * map_pack<Job>;
  if (tile >= tiles.count || x >= job.width) return;
  const MapColumn column{x, tiles.row(tile), spacing, job.height};
  for (int r = 0; r < map_rows; ++r) {
    std::apply([&](auto... sources) { (prefetch(column.in(column.of(sources), r)), ...); },
               job.sources);
  }
}

// Blocks stay for the whole image, so that each builds its table once.
template <class Job>
__global__ void PIXMILL_BOUNDS(table_threads, table_blocks)
    map_with_table_kernel(const __grid_constant__ HeadStart head, Job job, RowCuts<Job> cuts,
                          Tiles tiles) {
  prefetch(head);
  wait_for_turn();
  constexpr unsigned warps = table_threads / warp_size;
  const unsigned first = Warp::index() * gridDim.x + blockIdx.x;  // Spreads the last round evenly.
  const unsigned stride = gridDim.x * warps;
  // Memory would otherwise idle while the table is built.
#pragma unroll 1
  for (unsigned round = 0; round < 2; ++round)
    prefetch_tile(job, cuts.spacing(), tiles, first + round * stride);
  job.op.with_table(dynamic_shared(), Block{}, [&](const auto& op) {
    for (unsigned tile = first; tile < tiles_with_tail(job, tiles); tile += stride) {
      map_tile(op, job, cuts, tiles, tile);
    }
  });
}

template <class Job>
HeadStart head_start(const Job& job, const RowCuts<Job>& cuts) {
  Traffic traffic;
  std::apply([&](auto... source) { (traffic.reads(source, job.width, job.height), ...); },
             job.sources);
  if (job.layout.keeps_alpha()) traffic.reads(job.destination, job.width, job.height);
  return {traffic.writes(job.destination), cuts.spacing()};
}

}  // namespace cuda

template <class Op, class... Types>
void enqueue(MapOver<Op, Types...> job, cudaStream_t stream) {
  using namespace cuda;
  using Job = MapOver<Op, Types...>;
  const frames::AsOne stacked(frames::in_launch() > 1 && job.stack_frames());
  const RowCuts<Job> cuts(job);
  const Tiles tiles = cuts.tiles(job.height);
  const unsigned warps = tiles_with_tail(job, tiles);
  const HeadStart head = head_start(job, cuts);
  if constexpr (Tabulated<Op>) {
    const gpu::Device& device = gpu::current();
    const std::size_t bytes = job.op.table_bytes();
    if (bytes <= device.shared_per_block_on_request) {
      const unsigned blocks =
          lesser<unsigned>(divide_up<unsigned>(warps, table_threads / warp_size),
                           divide_up(table_blocks * device.multiprocessors, frames::in_launch()));
      launch_early(map_with_table_kernel<Job>, {blocks, table_threads, bytes}, stream, head, job,
                   cuts, tiles);
      return;
    }
  }
  const unsigned threads = map_threads_for(Index{warps} * frames::in_launch());
  launch_early(map_kernel<Job>, {divide_up(warps, threads / warp_size), threads}, stream, head, job,
               cuts, tiles);
}

}  // namespace pixmill

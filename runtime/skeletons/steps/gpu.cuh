#pragma once

#include "gpu/head_start.cuh"
#include "skeletons/each/gpu.cuh"
#include "skeletons/gather/gpu.cuh"
#include "skeletons/map/gpu.cuh"
#include "skeletons/pixels/gpu.cuh"
#include "skeletons/steps/job.hpp"

namespace pixmill {
namespace cuda {

// The first blocks take the items, whose waits for memory then hide behind the map's work.
template <class Op, class Job>
__global__ void __launch_bounds__(map_threads)
    each_and_map_kernel(const __grid_constant__ HeadStart head, Op op, unsigned item_blocks,
                        Job job, RowCuts<Job> cuts, Tiles tiles) {
  prefetch(head);
  wait_for_turn();
  if (blockIdx.x < item_blocks) return take_item(op);
  const unsigned tile = (blockIdx.x - item_blocks) * (map_threads / warp_size) + Warp::index();
  map_tile(job.loaded_op(), job, cuts, tiles, tile);
}

}  // namespace cuda

template <class ItemOp, class Op, class... Types>
void enqueue(const Each<ItemOp>& items, const MapOver<Op, Types...>& job, cudaStream_t stream) {
  using namespace cuda;
  using Job = MapOver<Op, Types...>;
  const RowCuts<Job> cuts(job);
  const Tiles tiles = cuts.tiles(job.height);
  const auto item_blocks = static_cast<unsigned>(divide_up<Index>(items.op.count(), map_threads));
  const auto blocks = divide_up<unsigned>(tiles_with_tail(job, tiles), map_threads / warp_size);
  launch_early(each_and_map_kernel<ItemOp, Job>, {item_blocks + blocks, map_threads}, stream,
               head_start(job, cuts), items.op, item_blocks, job, cuts, tiles);
}

template <class Op>
void enqueue(const Steps<Op>& job, cudaStream_t stream) {
  job.op.steps([stream](const auto&... steps) { enqueue(steps..., stream); });
}

}  // namespace pixmill

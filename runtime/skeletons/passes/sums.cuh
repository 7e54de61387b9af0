// The passes whose threads add up together: scans, tallies and totals.
#pragma once

#include "gpu/launch.cuh"
#include "skeletons/passes/atomics.hpp"
#include "skeletons/passes/job.hpp"
#include "skeletons/passes/tuning.cuh"

namespace pixmill::cuda {

inline Tiles column_tiles(NppiSize size, int rows) {
  return {size.width, size.height, pass_threads, rows};
}

struct ColumnPart {
  int x, top, rows;  // It has no rows if it is outside the image.
};

__device__ inline ColumnPart column_part(Tiles tiles, NppiSize size, int rows) {
  const int x = tiles.column(blockIdx.x) * pass_threads + Block::rank();
  const int top = tiles.row(blockIdx.x) * rows;
  return {x, top, x < size.width ? lesser(rows, size.height - top) : 0};
}

struct ScannedBlock {
  Npp32u before, all;
};

__device__ inline ScannedBlock scan_block(Npp32u value) {
  __shared__ Npp32u of_warps[pass_threads / warp_size];
  const Npp32u so_far = Warp::inclusive_sum(value);
  if (Warp::rank() == warp_size - 1) of_warps[Warp::index()] = so_far;
  Block::sync();
  ScannedBlock sums{so_far - value, 0};
  for (int warp = 0; warp < pass_threads / warp_size; ++warp) {
    if (warp < Warp::index()) sums.before += of_warps[warp];
    sums.all += of_warps[warp];
  }
  Block::sync();
  return sums;
}

template <class Frames>
__global__ void __launch_bounds__(pass_threads)
    chunk_totals_kernel(Frames frames, int first_frame) {
  wait_for_stream();
  const auto& pass = frames.frame(first_frame + blockIdx.y);
  const auto chunk = static_cast<int>(blockIdx.x);
  if (chunk >= pass.chunk_count()) return;
  const Index end = lesser((chunk + 1) * pass.chunk_size(), pass.count());
  Npp32u sum = 0;
  for (Index i = chunk * pass.chunk_size() + Block::rank(); i < end; i += pass_threads)
    sum += pass.value(i);
  sum = scan_block(sum).all;
  if (Block::rank() == 0) pass.keep_total(chunk, sum);
}

template <class Frames>
__global__ void __launch_bounds__(pass_threads) chunk_scan_kernel(Frames frames, int first_frame) {
  wait_for_stream();
  const auto& pass = frames.frame(first_frame + blockIdx.y);
  const auto chunk = static_cast<int>(blockIdx.x);
  if (chunk >= pass.chunk_count()) return;
  Npp32u sum = 0;
  for (int earlier = Block::rank(); earlier < chunk; earlier += pass_threads)
    sum += pass.total(earlier);
  sum = scan_block(sum).all;
  const Index end = lesser((chunk + 1) * pass.chunk_size(), pass.count());
  for (Index first = chunk * pass.chunk_size(); first < end; first += pass_threads) {
    const Index i = first + Block::rank();
    const ScannedBlock sums = scan_block(i < end ? pass.value(i) : 0);
    if (i < end) pass(i, sum + sums.before);
    sum += sums.all;
  }
  if (Block::rank() == 0 && chunk == pass.chunk_count() - 1) pass.finish(sum);
}

// The first key to reach a slot keeps it, so a key that fills the picture is flushed once a block.
template <class Pass>
__global__ void __launch_bounds__(pass_threads) tally_kernel(Pass pass, Tiles tiles) {
  using Tally = decltype(pass.of(0, 0));
  using passes::no_key, passes::tally_slots;
  static_assert(tally_slots == pass_threads);
  __shared__ Npp32u keys[tally_slots];
  // Shared memory takes no type with default values.
  __shared__ __align__(8) std::byte room[tally_slots * sizeof(Tally)];
  Tally* slots = reinterpret_cast<Tally*>(room);
  keys[Block::rank()] = no_key;
  slots[Block::rank()] = Tally{};
  Block::sync();
  wait_for_stream();

  const auto [x, top, rows] = column_part(tiles, pass.size, tally_rows);
  Npp32u key = rows > 0 ? pass.key(x, top) : no_key;
  Tally run{};
  for (int row = 0; row < rows; ++row) {
    const Npp32u next = row + 1 < rows ? pass.key(x, top + row + 1) : no_key;
    if (key != no_key) {
      run.template merge<passes::Unshared>(pass.of(x, top + row));
      if (next == key) continue;
      const Npp32u owner = atomicCAS(&keys[key % tally_slots], no_key, key);
      if (owner == no_key || owner == key) {
        slots[key % tally_slots].template merge<passes::Atomic>(run);
      } else {
        pass.flush(key, run);
      }
    }
    run = {};
    key = next;
  }
  Block::sync();
  if (keys[Block::rank()] != no_key) pass.flush(keys[Block::rank()], slots[Block::rank()]);
}

template <class Pass>
__global__ void __launch_bounds__(passes::lanes_in_total) totals_kernel(Pass pass) {
  using Part = decltype(pass.part(0, 0));
  __shared__ Part parts[passes::lanes_in_total];
  wait_for_stream();
  const auto group = static_cast<int>(blockIdx.x);
  const int lane = Block::rank();
  parts[lane] = pass.part(group, lane);
  for (int half = passes::lanes_in_total / 2; half > 0; half /= 2) {
    Block::sync();
    if (lane < half) parts[lane].merge(parts[lane + half]);
  }
  if (lane == 0) pass(group, parts[0]);
}

}  // namespace pixmill::cuda

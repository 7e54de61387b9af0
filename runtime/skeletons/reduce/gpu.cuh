// A block for each part, and then a warp for each channel, of the same kernel, over the parts.
// A single part finishes by itself, because a small call's scratch may not hold even one state.
#pragma once

#include <bit>

#include "gpu/launch.cuh"
#include "skeletons/reduce/chunks.cuh"
#include "skeletons/reduce/job.hpp"
#include "skeletons/reduce/tuning.cuh"

namespace pixmill {
namespace cuda {

static_assert(reduction::lanes_in_group == warp_size);

template <class Op, bool Flagged>
struct SlotRun {
  static constexpr int length = Op::chunk_elements / Op::used_slots;

  const FetchedChunk<Op>& chunk;
  int slot;

  __device__ reduction::Position position(int k) const {
    return reduction::Sweep::position(chunk.at, chunk.elements, slot + k * Op::used_slots);
  }

  template <class Visit>
  __device__ void each(Visit visit) const {
#pragma unroll
    for (int k = 0; k < length; ++k) {
      const int i = slot + k * Op::used_slots;
      if (Flagged && chunk.flags[i] == 0) continue;
      if constexpr (Op::sources == 1) {
        visit(k, element_of(chunk.first, i));
      } else {
        visit(k, element_of(chunk.first, i), element_of(chunk.second, i));
      }
    }
  }
};

template <bool Flagged, class Op>
__device__ void add_slots(const Reduce<Op>& job, const FetchedChunk<Op>& chunk,
                          typename Reduce<Op>::Tallies& tallies) {
#pragma unroll
  for (int slot = 0; slot < Op::used_slots; ++slot) {
    if (Op::reads_pixels && !job.sweep.uses(slot)) continue;
    job.op.add(tallies.of[slot % Op::states], SlotRun<Op, Flagged>{chunk, slot});
  }
}

template <class Op>
__device__ void prefetch_chunk(const reduction::Sweep& sweep, unsigned column, unsigned row) {
  if (row >= sweep.full_rows) return;
  const unsigned element = column * sweep.chunk;
  prefetch(sweep.sources[0].row(row) + element * sizeof(typename Op::First));
  if (Op::sources == 2) prefetch(sweep.sources[1].row(row) + element * sizeof(typename Op::Second));
  if (Op::takes_mask && sweep.mask.data != nullptr)
    prefetch(sweep.mask.row(row) + (sweep.pixel == 3 ? element / 3 : element));
}

template <class Op>
__device__ void add_chunk(const Reduce<Op>& job, reduction::Chunk at,
                          typename Reduce<Op>::Tallies& tallies) {
  const reduction::Sweep& sweep = job.sweep;
  // Two plain sources keep memory busy by themselves, and prefetching slowed them by a tenth.
  if (Op::sources == 1 || !sweep.is_plain(at))
    prefetch_chunk<Op>(sweep, at.column, static_cast<unsigned>(at.row) + sweep.down);
  const FetchedChunk<Op> chunk(sweep, at);
  if constexpr (!Op::ignores_zeros) {
    if (chunk.has_flags) return add_slots<true>(job, chunk, tallies);
  }
  add_slots<false>(job, chunk, tallies);
}

template <class Op>
__device__ typename Reduce<Op>::Tallies walk_lane(const Reduce<Op>& job) {
  const reduction::Sweep& sweep = job.sweep;
  const reduction::Chunk first = sweep.first_chunk(blockIdx.x * reduction::lanes + threadIdx.x);
  // Earlier kernels' writes meet in L2, so nothing stale can stay there. This saves 0.5 us a call.
  prefetch_chunk<Op>(sweep, first.column, first.row);
  wait_for_stream_only();
  typename Reduce<Op>::Tallies tallies;
  const bool is_left_over = first.row >= sweep.down;
#pragma unroll 1
  for (int x = is_left_over ? sweep.columns : first.column; x < sweep.columns; x += sweep.across) {
#pragma unroll 1
    for (unsigned y = first.row; y < sweep.rows_in(x); y += sweep.down) {
      add_chunk(job, {x, static_cast<int>(y)}, tallies);
    }
  }
  // No sooner: blocks that start beside these are dealt unevenly, which cost 2.5 us in 17.
  let_next_kernel_start();
  tallies.merge_slots(sweep.channels);
  return tallies;
}

// The state of the lane whose number differs in the bit `distance`.
template <class State>
__device__ State exchanged(State state, int distance) {
  struct alignas(greater(alignof(Npp32u), alignof(State))) Padded {
    State state;
  };
  auto words = std::bit_cast<Pixel<Npp32u, sizeof(Padded) / 4>>(Padded{state});
#pragma unroll
  for (Npp32u& word : words.channel) word = __shfl_xor_sync(whole_warp, word, distance);
  return std::bit_cast<Padded>(words).state;
}

// The first of every `count` lanes gets their result.
template <class State>
__device__ State merge_lanes(State state, int count) {
#pragma unroll 1
  for (unsigned half = count / 2; half > 0; half /= 2) state.merge(exchanged(state, half));
  return state;
}

// One step of two channels' trees for the price of one: half of the lanes carry on with each.
template <class State>
__device__ State merge_and_split(State low, State high, int half) {
  const bool takes_high = (Warp::rank() & half) != 0;
  State kept = takes_high ? high : low;
  kept.merge(exchanged(takes_high ? low : high, half));
  return kept;
}

// Merges each warp's lanes. Then the first lanes of warp c get the warps' states of channel c.
template <class Op>
__device__ typename Op::State merge_warps(const typename Reduce<Op>::Tallies& tallies,
                                          int channels) {
  using State = typename Op::State;
  __shared__ __align__(16) std::byte memory[Op::states][reduction::groups * sizeof(State)];
  const auto of_warps = [&](int channel) { return reinterpret_cast<State*>(memory[channel]); };
  auto tally = tallies.of[0];
  unsigned share = warp_size;
  if constexpr (Op::states == reduction::slots) {
    if (channels > 1) {
      tally = merge_and_split(merge_and_split(tallies.of[0], tallies.of[2], warp_size / 2),
                              merge_and_split(tallies.of[1], tallies.of[3], warp_size / 2),
                              warp_size / 4);
      share = warp_size / 4;
    }
  }
  tally = merge_lanes(tally, share);
  if ((Warp::rank() & (share - 1)) == 0)
    of_warps(Warp::rank() / (warp_size / 4))[Warp::index()] = static_cast<State>(tally);
  __syncthreads();
  if (Warp::index() >= channels) return {};
  return of_warps(Warp::index())[Warp::rank() % reduction::groups];
}

// This lane's share of the parts of this warp's channel.
template <class Op>
__device__ typename Op::State merge_parts(const Reduce<Op>& job) {
  using State = typename Op::State;
  constexpr int in_flight = states_in_flight<State>;
  wait_for_turn();
  State total;
#pragma unroll 1
  for (int first = Warp::rank(); first < job.sweep.parts; first += in_flight * warp_size) {
    State states[in_flight];
#pragma unroll
    for (int i = 0; i < in_flight; ++i) {
      const int part = first + i * warp_size;
      if (part < job.sweep.parts)
        states[i] = job.sweep.template partial<State>(Warp::index(), part);
    }
#pragma unroll
    for (const State& state : states) total.merge(state);
  }
  return total;
}

template <class Op>
__global__ void PIXMILL_BOUNDS(reduction::lanes, reduce_blocks)
    reduce_kernel(const __grid_constant__ Reduce<Op> job, bool merges_parts) {
  const int channel = Warp::index();
  auto total =
      merges_parts ? merge_parts(job) : merge_warps<Op>(walk_lane(job), job.sweep.channels);
  if (channel >= job.sweep.channels) return;
  total = merge_lanes(total, merges_parts ? warp_size : reduction::groups);
  if (Warp::rank() != 0) return;
  if (gridDim.x == 1) {
    job.op.finish(total, channel, job.sweep);
  } else {
    job.sweep.template partial<typename Op::State>(channel, blockIdx.x) = total;
  }
}

}  // namespace cuda

template <class Op>
void enqueue(const Reduce<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  const auto parts = static_cast<unsigned>(job.sweep.parts);
  const auto merging_threads = static_cast<unsigned>(job.sweep.channels * warp_size);
  launch_early(reduce_kernel<Op>, {parts, reduction::lanes}, stream, job, false);
  if (parts > 1) launch_early(reduce_kernel<Op>, {1, merging_threads}, stream, job, true);
}

}  // namespace pixmill

// Merges the threads' states of a measure: within each block, and then in a second kernel.
#pragma once

#include "core/frames.hpp"
#include "fusion/kernel/tile.cuh"

namespace pixmill::fusion {

// The block's first thread gets the result.
template <class State>
__device__ State merged_in_block(State state) {
  struct alignas(greater(alignof(Npp32u), alignof(State))) Padded {
    State state;
  };
  using Words = Pixel<Npp32u, sizeof(Padded) / 4>;
  __shared__ Words of_warps[block_warps];
#pragma unroll 1
  for (int half = lanes / 2; half > 0; half /= 2) {
    auto words = __builtin_bit_cast(Words, Padded{state});
#pragma unroll
    for (Npp32u& word : words.channel) word = __shfl_xor_sync(all_lanes, word, half);
    state.merge(__builtin_bit_cast(Padded, words).state);
  }
  __syncthreads();  // An earlier merge may still be reading.
  if (threadIdx.x % lanes == 0)
    of_warps[threadIdx.x / lanes] = __builtin_bit_cast(Words, Padded{state});
  __syncthreads();
#pragma unroll 1
  for (int warp = 1; warp < block_warps; ++warp)
    state.merge(__builtin_bit_cast(Padded, of_warps[warp]).state);
  return state;
}

// In scratch: one state for each block, channel after channel and measure after measure.
struct Partials {
  FramePointer<Npp8u> scratch;
  unsigned blocks;

  // `offset` counts the bytes that one block has before this measure's.
  template <class State>
  __device__ State* of(int offset, int channel) const {
    return reinterpret_cast<State*>(scratch.get() + offset * blocks) + channel * blocks;
  }
};

// One block alone needs no scratch.
template <int Channels, class Stage, class Running>
__device__ void hand_in(const Stage& stage, Running& running, const Partials& partials,
                        int offset) {
  const auto states = running.template states<Channels>();
#pragma unroll
  for (int c = 0; c < Channels; ++c) {
    const auto state = merged_in_block(states[c]);
    if (threadIdx.x != 0) continue;
    if (partials.blocks == 1) {
      stage.finish(state, c);
    } else {
      partials.of<typename Stage::State>(offset, c)[blockIdx.x] = state;
    }
  }
}

// The second kernel has a block for each channel of each measure, from this one's `first_block` on.
template <int Channels, class Stage>
__device__ void finish(const Stage& stage, const Partials& partials, int offset, int first_block) {
  using State = typename Stage::State;
  const int channel = static_cast<int>(blockIdx.x) - first_block;
  if (channel < 0 || channel >= Channels) return;
  State total;
#pragma unroll 4
  for (unsigned i = threadIdx.x; i < partials.blocks; i += block_threads)
    total.merge(partials.of<State>(offset, channel)[i]);
  total = merged_in_block(total);
  if (threadIdx.x == 0) stage.finish(total, channel);
}

}  // namespace pixmill::fusion

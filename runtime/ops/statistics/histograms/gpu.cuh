// One kernel clears the histograms. Then a block on each multiprocessor counts in shared memory,
// and adds its counts to them. Bins that do not fit there take further passes over the image.
#pragma once

#include <algorithm>

#include "gpu/every_value.cuh"
#include "ops/statistics/histograms/job.hpp"
#include "ops/statistics/histograms/slots.cuh"

namespace pixmill {
namespace cuda {

inline constexpr int histogram_threads = 1024;

// Shared memory holds each channel's slots, and then each channel's table.
template <class Slots>
struct Tally {
  Slots finders[4];
  int table_words;
  int slots;
  // Of each slot, side by side, so that a warp's lanes meet in fewer banks.
  int copies = Slots::has_copies ? 4 : 1;

  explicit Tally(int bins) : table_words(Slots::table_words(bins)), slots(Slots::slots(bins)) {}

  std::size_t bytes(int channels) const {
    return sizeof(Npp32u) * channels * (table_words + std::size_t{1} * slots * copies);
  }
};

template <class Op>
__global__ void clear_histograms_kernel(const __grid_constant__ HistogramJob<Op> job) {
  wait_for_stream();
  const Op& bins = job.bins[blockIdx.y];
  const Index bin = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (bin < bins.size) job.counts(blockIdx.y)[bin] = 0;
}

// Lanes with one target are neighbours. They add as one, since additions to an address queue up.
__device__ inline void add_together(Npp32s* target, Npp32u count) {
  const unsigned peers = __match_any_sync(whole_warp, address_of(target));
  const Npp32u through = Warp::inclusive_sum(count);
  const Npp32u total = through - __shfl_sync(whole_warp, through - count, __ffs(peers) - 1);
  if (target != nullptr && total != 0 && peers >> Warp::rank() == 1)
    atomicAdd(target, static_cast<int>(total));
}

template <int Channels, class Op, class Slots>
__global__ void __launch_bounds__(histogram_threads)
    histogram_kernel(const __grid_constant__ HistogramJob<Op> job, Tally<Slots> tally) {
  const int computed = Channels == 4 ? job.layout.computed : Channels;
  const int copies = Slots::has_copies ? tally.copies : 1;
  const int slots = computed * tally.slots;
  using Counts = Pack<Npp32u, Slots::has_copies ? 4 : 1>;
  auto* counts = reinterpret_cast<Npp32u*>(dynamic_shared());
  PIXMILL_ROLLED
  for (int i = Block::rank() * Counts::words; i < slots * copies;
       i += Block::size() * Counts::words)
    Counts{}.store(counts + i);
  const EveryValue<typename Op::Source, Channels, 1> values{
      {job.source},
      job.size.height,
      {job.size.width, !job.source.rows_aligned_to(widest_access)},
      blockIdx.x * blockDim.x + threadIdx.x,
      gridDim.x * blockDim.x};
  values.prefetch_start();
  wait_for_stream();

  const auto target_of = [&](int slot) -> Npp32s* {
    if (slot >= slots) return nullptr;
    const Op& bins = job.bins[slot / tally.slots];
    const int bin = Slots::bin(bins, slot % tally.slots);
    return bin < 0 ? nullptr : job.counts(slot / tally.slots) + bin;
  };
  // Now, while the first pixels are on their way.
  Npp32s* target = target_of(Block::rank());
  // Addresses in shared memory, hidden so that the compiler does not rebuild them for each value.
  unsigned own[Channels];
#pragma unroll
  for (int c = 0; c < Channels; ++c) {
    if (c < computed) tally.finders[c].prepare(job.bins[c], slots * copies + c * tally.table_words);
    own[c] = sizeof(Npp32u) * (c * tally.slots * copies + (Block::rank() & (copies - 1)));
    own[c] += __cvta_generic_to_shared(counts);
    asm("" : "+r"(own[c]));
  }
  Block::sync();
  values.walk([&](auto value, int c) {
    if (c == 3 && computed == 3) return;
    const unsigned address = own[c] + tally.finders[c].slot(value[0]) * (copies * 4U);
    atomicAdd(static_cast<Npp32u*>(__cvta_shared_to_generic(address)), 1);
  });
  Block::sync();

  PIXMILL_ROLLED
  for (int slot = Block::rank(); slot - Warp::rank() < slots; slot += Block::size()) {
    Npp32u count = 0;
    PIXMILL_ROLLED
    for (int copy = 0; target != nullptr && copy < copies; copy += Counts::words) {
      const int turned = (copy + slot * Counts::words) & (copies - 1);
      for (const Npp32u word : Counts::load(counts + slot * copies + turned).word) count += word;
    }
    add_together(target, count);
    target = target_of(slot + Block::size());
  }
}

template <class Slots, class Op>
void count_into_bins(const HistogramJob<Op>& job, cudaStream_t stream) {
  const gpu::Device& device = gpu::current();
  const auto [channels, computed] = job.layout;
  const auto fits = [&, computed = computed](const Tally<Slots>& tally) {
    return tally.bytes(computed) <= device.shared_per_block_on_request;
  };
  int passes = 1;
  while (!fits(Tally<Slots>(divide_up(job.most_bins(), passes)))) ++passes;
  const int most = divide_up(job.most_bins(), passes);

  const Index pixels = Index{job.size.width} * job.size.height;
  const auto blocks =
      static_cast<unsigned>(lesser<Index>(divide_up<Index>(pixels, 4 * histogram_threads),
                                          divide_up(device.multiprocessors, frames::in_launch())));
  Tally<Slots> tally(most);
  if constexpr (Slots::has_copies) {
    // Each copy must be cleared and summed, which a small image does not repay.
    tally.copies = pixels / blocks < 64 * tally.slots ? 4 : warp_size;
    while (!fits(tally)) tally.copies /= 2;
  }

  const auto kernel = channels == 1   ? histogram_kernel<1, Op, Slots>
                      : channels == 3 ? histogram_kernel<3, Op, Slots>
                                      : histogram_kernel<4, Op, Slots>;
  for (int pass = 0; pass < passes; ++pass) {
    HistogramJob<Op> part = job;
    for (int c = 0; c < computed; ++c) {
      part.bins[c] = job.bins[c].part(pass * most, most);
      tally.finders[c] = Slots(part.bins[c]);
    }
    launch_early(kernel, {blocks, histogram_threads, tally.bytes(computed)}, stream, part, tally);
  }
}

}  // namespace cuda

template <class Op>
void enqueue(const HistogramJob<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  using T = typename Op::Source;
  constexpr int threads = 256;
  const dim3 blocks(divide_up(job.most_bins(), threads), job.layout.computed);
  launch_early(clear_histograms_kernel<Op>, {blocks, threads}, stream, job);
  if constexpr (sizeof(T) == 1) {
    count_into_bins<ByteSlots>(job, stream);
  } else {
    if constexpr (sizeof(T) == 2) {
      if (std::ranges::all_of(job.bins, DividedSlots<T>::suits))
        return count_into_bins<DividedSlots<T>>(job, stream);
    }
    count_into_bins<SearchedSlots<T>>(job, stream);
  }
}

}  // namespace pixmill

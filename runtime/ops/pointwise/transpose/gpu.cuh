// A block reads a square into shared memory by rows, and writes it out by columns.
#pragma once

#include "gpu/head_start.cuh"
#include "gpu/launch.cuh"
#include "gpu/pack.cuh"
#include "ops/pointwise/transpose/op.hpp"

namespace pixmill {
namespace cuda {

inline constexpr int transpose_threads = 256;

template <class Bits, int Channels>
struct TransposeTile {
  static constexpr int pixel_bytes = sizeof(Bits) * Channels;
  static constexpr int side = pixel_bytes == 1 ? 128 : pixel_bytes <= 4 ? 64 : 32;
  static constexpr int per_word = 4 / sizeof(Bits);

  // One more word a row spreads a column over the banks.
  alignas(Npp32u) Bits elements[side][side * Channels + per_word];

  // N elements an access, of which both sides must hold a whole number.
  template <int N>
  __device__ void move(View<const Bits> from, View<Bits> to, NppiSize size) {
    using Word = Pack<Bits, N>;
    constexpr int words = side * Channels / N;
    constexpr int rounds = side * words / transpose_threads;
    const auto for_words = [](auto body) {
#pragma unroll 16
      for (int round = 0; round < rounds; ++round) {
        const unsigned i = round * transpose_threads + threadIdx.x;
        body(static_cast<int>(i / words), static_cast<int>(i % words * N));
      }
    };
    // Past the image's edge the last word is read again, since a branch would make each load wait.
    for_words([&](int y, int x) {
      const Bits* row = from.row(lesser(y, size.height - 1));
      Word::load(row + lesser(x, size.width * Channels - N)).store(&elements[y][x]);
    });
    Block::sync();
    for_words([&](int y, unsigned x) {
      const auto word = Word::of(
          [&](int i) { return elements[(x + i) / Channels][y * Channels + (x + i) % Channels]; });
      if (y < size.width && x < size.height * Channels) word.store(to.row(y) + x);
    });
  }
};

template <class Bits, int Channels>
__global__ void __launch_bounds__(transpose_threads)
    transpose_kernel(const __grid_constant__ HeadStart head,
                     TransposeJob<Pixel<Bits, Channels>> job, Tiles tiles) {
  using Held = TransposeTile<Bits, Channels>;
  __shared__ Held square;
  prefetch(head);
  wait_for_turn();
  const int x = tiles.column(blockIdx.x) * Held::side;
  const int y = tiles.row(blockIdx.x) * Held::side;
  const NppiSize size{lesser(job.size.width - x, Held::side),
                      lesser(job.size.height - y, Held::side)};
  const auto from = job.source.at(x * Channels, y);
  const auto to = job.destination.at(y * Channels, x);
  if (Held::per_word > 1 &&
      (size.width * Channels | size.height * Channels) % Held::per_word == 0 &&
      from.rows_aligned_to(4) && to.rows_aligned_to(4)) {
    square.template move<Held::per_word>(from, to, size);
  } else {
    square.template move<1>(from, to, size);
  }
}

}  // namespace cuda

template <class Bits, int Channels>
void enqueue(const TransposeJob<Pixel<Bits, Channels>>& job, cudaStream_t stream) {
  using namespace cuda;
  constexpr int side = TransposeTile<Bits, Channels>::side;
  const Tiles tiles(job.size.width, job.size.height, side, side);
  launch_early(transpose_kernel<Bits, Channels>, {tiles.count, transpose_threads}, stream,
               Traffic()
                   .reads(job.source, Index{job.size.width} * Channels, job.size.height)
                   .writes(job.destination),
               job, tiles);
}

}  // namespace pixmill

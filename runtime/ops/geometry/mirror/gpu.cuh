// A thread gathers one aligned word of the destination from pieces of pixels, in several rows. In
// place it also gathers the opposite word, and its block reads both before it writes either.
#pragma once

#include "gpu/head_start.cuh"
#include "gpu/pack.cuh"
#include "gpu/slabs.cuh"
#include "ops/geometry/mirror/job.hpp"

namespace pixmill {
namespace cuda {

// A multiple of the pieces in any pixel, so that no pixel straddles two blocks.
inline constexpr int mirror_threads = 192;
// On a multiprocessor: few enough to leave a thread the registers for all its loads.
inline constexpr int mirror_blocks = 5;

template <class Word, bool InPlace>
inline constexpr int mirror_rows = (sizeof(Word) <= 4 ? 8 : 4) / (InPlace ? 2 : 1);

// Only a kernel can read a list's images.
template <class Op>
PIXMILL_SHARED bool may_be_list([[maybe_unused]] const Op& op) {
  if constexpr (requires { op.is_list(); }) {
    return op.is_list();
  } else {
    return true;
  }
}

// The part of the image that a launch's threads start from.
struct MirrorPart {
  int pieces_per_pixel;
  int words_per_row;
  NppiSize words;
  int top;

  // The same piece of the pixel that lies as far from the row's other end.
  __device__ int opposite(int piece, int pieces_per_word) const {
    const int within = pieces_per_pixel == 3 ? piece % 3 : piece & (pieces_per_pixel - 1);
    return words_per_row * pieces_per_word - pieces_per_pixel - piece + 2 * within;
  }
};

// A column of words on its way to the destination.
template <class Piece, int N, int Rows, bool KeepsAlpha>
class MirrorColumn {
 public:
  // The column starts at `word` in row `y`, and runs down or, with a `direction` of -1, up.
  __device__ MirrorColumn(const Reflection& reflection, View<const Piece> source,
                          View<Piece> destination, MirrorPart part, int word, int y, int direction,
                          int rows)
      : has_whole_pixels_(part.pieces_per_pixel == 1), first_piece_(word * N), rows_(rows) {
    to_ = {destination.row(y) + first_piece_, destination.step * direction};
    const Piece* row = source.row(reflection.opposite_row(y));
    const int step = source.step * (reflection.reverses_rows ? -direction : direction);
    View<const Piece> from[N];
    for (int i = 0; i < N; ++i) {
      const int piece = first_piece_ + i;
      from[i] = pinned<const Piece>(
          {row + (reflection.reverses_columns ? part.opposite(piece, N) : piece), step});
    }
#pragma unroll
    for (int r = 0; r < Rows; ++r) {
      const int held = lesser(r, rows - 1);
      if constexpr (KeepsAlpha) old_[r] = Word::load(to_.row(held));
      words_[r] = Word::of([&](int i) { return *from[i].row(held); });
    }
  }

  __device__ void store() {
#pragma unroll
    for (int r = 0; r < Rows; ++r) {
      if constexpr (KeepsAlpha) keep_alpha(words_[r], old_[r]);
      if (r < rows_) words_[r].store(to_.row(r));
    }
  }

 private:
  using Word = Pack<Piece, N>;

  __device__ void keep_alpha(Word& word, const Word& old) const {
    if constexpr (sizeof(Piece) == 4) {
      if (has_whole_pixels_) {
        for (int i = 0; i < N; ++i) word.word[i] = __byte_perm(word.word[i], old.word[i], 0x7210);
        return;
      }
    }
    word.keep_alpha(old, first_piece_);
  }

  bool has_whole_pixels_;  // as its pieces
  int first_piece_;
  int rows_;
  View<Piece> to_;
  Word words_[Rows];
  Word old_[Rows];
};

template <class Op, class Piece, int N, bool InPlace, bool KeepsAlpha>
__global__ void PIXMILL_BOUNDS(mirror_threads, mirror_blocks)
    mirror_kernel(Slab slab, const __grid_constant__ HeadStart head, const __grid_constant__ Op op,
                  MirrorPart part) {
  constexpr int most_rows = mirror_rows<Pack<Piece, N>, InPlace>;
  using Column = MirrorColumn<Piece, N, most_rows, KeepsAlpha>;
  prefetch(head);
  if (may_be_list(op)) wait_for_turn();
  const Reflection& reflection = op.reflection;
  // Unsigned, because the last block of the widest row reaches past 2^31.
  const unsigned place = blockIdx.x * mirror_threads + threadIdx.x;
  if (place >= static_cast<unsigned>(part.words.width)) return;
  const auto word = static_cast<int>(place);
  const int y = part.top + slab.y() * most_rows;
  const int rows = part.top + part.words.height - y;
  const auto source = op.template source<Piece>(slab.z());
  const auto destination = op.template destination<Piece>(slab.z());
  wait_for_turn();
  Column own(reflection, source, destination, part, word, y, 1, rows);
  if constexpr (InPlace) {
    Column opposite(reflection, source, destination, part,
                    reflection.reverses_columns ? part.words_per_row - 1 - word : word,
                    reflection.opposite_row(y), reflection.reverses_rows ? -1 : 1, rows);
    __syncthreads();
    opposite.store();
  }
  own.store();
}

// In place, rows are taken from the top and the bottom at once.
template <class Op>
Traffic mirror_traffic(const Op& op) {
  const Reflection& reflection = op.reflection;
  const Index bytes = Index{reflection.size.width} * reflection.pixel_bytes();
  const bool swaps_rows = reflection.in_place && reflection.reverses_rows;
  const int rows = reflection.size.height / (swaps_rows ? 2 : 1);
  const auto destination = op.template destination<Npp8u>(0);
  auto source = op.template source<Npp8u>(0);
  if (reflection.reverses_rows) source = {source.row(reflection.size.height - 1), -source.step};
  Traffic traffic;
  traffic.reads(source, bytes, rows);
  if (reflection.in_place ? swaps_rows : reflection.layout.keeps_alpha())
    traffic.reads(destination, bytes, rows);
  return traffic.writes(destination);
}

template <class Piece, int N, class Op>
void mirror_words(const Op& op, int pieces_per_pixel, cudaStream_t stream) {
  const Reflection& reflection = op.reflection;
  const auto [width, height] = reflection.size;
  const auto words =
      static_cast<int>(Index{width} * reflection.pixel_bytes() / Index{sizeof(Piece) * N});
  const HeadStart head = may_be_list(op) ? Traffic() : mirror_traffic(op);
  const auto start = [&]<bool InPlace>(NppiSize size, int top) {
    const dim3 blocks =
        blocks_over(size, mirror_threads, mirror_rows<Pack<Piece, N>, InPlace>, op.count());
    // Alpha is a piece of its own, or the last byte of a piece of four.
    const auto kernel = reflection.layout.keeps_alpha()
                            ? mirror_kernel<Op, Piece, N, InPlace, sizeof(Piece) <= 4>
                            : mirror_kernel<Op, Piece, N, InPlace, false>;
    launch_slabs(kernel, {blocks, mirror_threads}, stream, head, op,
                 MirrorPart{pieces_per_pixel, words, size, top});
  };
  if (!reflection.in_place) return start.template operator()<false>({words, height}, 0);
  // Rows that trade places with another, then rows that trade with themselves.
  const int paired = reflection.reverses_rows ? height / 2 : 0;
  start.template operator()<true>({words, paired}, 0);
  if (reflection.reverses_columns) {
    start.template operator()<true>({divide_up(words, 2), height - 2 * paired}, paired);
  }
}

// Four small pieces make a word where rows allow it, since a store costs as much as four loads.
template <class Piece, class Op>
void mirror_pieces(const Op& op, cudaStream_t stream) {
  const int per_pixel = greater<int>(op.reflection.pixel_bytes() / sizeof(Piece), 1);
  if constexpr (sizeof(Piece) <= 4) {
    constexpr int word_bytes = 4 * sizeof(Piece);
    const Index row_bytes = Index{op.reflection.size.width} * op.reflection.pixel_bytes();
    if (op.alignment() >= word_bytes && row_bytes % word_bytes == 0) {
      return mirror_words<Piece, 4>(op, per_pixel, stream);
    }
  }
  mirror_words<Piece, 1>(op, per_pixel, stream);
}

}  // namespace cuda

template <class Op>
void enqueue(const MirrorJob<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  const Reflection& reflection = job.op.reflection;
  // The longest run of bytes that moves as a whole.
  Index run = reflection.pixel_bytes();
  if (!reflection.reverses_columns) run *= reflection.size.width;
  if (reflection.layout.keeps_alpha()) {
    const bool fills_words = reflection.element_bytes == 1 && job.op.alignment() >= 4;
    run = fills_words ? 4 : reflection.element_bytes;
  }
  switch (lesser<Index>(run & -run, job.op.alignment())) {
    case 1:
      return mirror_pieces<Npp8u>(job.op, stream);
    case 2:
      return mirror_pieces<Npp16u>(job.op, stream);
    case 4:
      return mirror_pieces<Npp32u>(job.op, stream);
    case 8:
      return mirror_pieces<uint2>(job.op, stream);
    default:
      return mirror_pieces<uint4>(job.op, stream);
  }
}

}  // namespace pixmill

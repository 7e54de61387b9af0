// A tile's products with a template of bytes, exactly, on the tensor cores.
//
// Source rows are multiplied by a matrix whose columns hold one row of the template, each a place
// further on. A warp has 32 columns of 64 rows, and deals those rows out to four matrices in turn,
// so that the template's next row needs only one new matrix of the source.
#pragma once

#include "gpu/byte_matrices.cuh"
#include "ops/statistics/matching/large/plane.cuh"
#include "ops/statistics/matching/large/tuning.cuh"

namespace pixmill::cuda {

class ByteProducts {
  using Tuning = LargeMatchTuning;
  static constexpr int warps = Tuning::warps;
  static constexpr int columns = Tuning::columns;
  static constexpr int down = 4;    // a warp's matrices of sums, each of 16 rows
  static constexpr int across = 4;  // and of 8 columns
  static constexpr int chunk = 32;  // source columns in one product
  // A piece of the template, whose row with the chunk before it is a word for each lane.
  static constexpr int piece_chunks = 3;
  static constexpr int piece_rows = 32;
  static constexpr int pieces_in_an_int =
      highest<int> / (128 * 128 * piece_rows * piece_chunks * chunk);
  static constexpr int source_words = (columns + (piece_chunks - 1) * chunk) / 4;

 public:
  using Pixel = Npp8u;
  static constexpr int rows = 16 * down;
  static constexpr int blocks = Tuning::byte_blocks;

  // The pitches keep the lanes' reads in different banks.
  struct Staged {
    alignas(16) Npp32u source[down][(rows + piece_rows) / down][source_words + 4];
    Npp32u taps[4][piece_rows * warp_size + 8];  // from each byte of a word
  };
  // In halves: ptxas 13.0 reads a register too early where they are joined under a predicate.
  struct Band {
    int sums[warps][columns];
    int carries[warps][columns];
  };
  struct Tables {
    __device__ void fill() {}
  };
  // What the sums of a vast template hold from 2^16 up. It lies in local memory.
  using Carries = int[2][down][across][2];

  __device__ ByteProducts(const MatchPlane<Pixel>& source, const MatchPlane<Pixel>& pattern,
                          const TemplateTotals& totals, const Tables& /*tables*/, Carries& carries)
      : source_(source), pattern_(pattern), totals_(totals), carries_(carries) {}

  // `width` columns have results.
  __device__ void compute(int width, Staged& staged) {
    const int chunks = divide_up(pattern_.size.width + chunk - 1, chunk);
    int pieces = 0;
#pragma unroll 1
    for (int y = 0; y < pattern_.size.height; y += piece_rows) {
      const int lines = round_up(lesser(piece_rows, pattern_.size.height - y), down);
#pragma unroll 1
      for (int first = 0; first < chunks; first += piece_chunks) {
        const int count = lesser(piece_chunks, chunks - first);
        if (pieces++ == pieces_in_an_int) carry(), pieces = 1;
        Block::sync();
        stage_source(source_.from(first * chunk, y), count, lines, staged);
        stage_taps(pattern_.from((first - 1) * chunk, y), lines, staged);
        Block::sync();
#pragma unroll 1
        for (int i = 0; i < count && Warp::uniform(Warp::index()) * warp_size < width; ++i)
          add_chunk(staged, i, lines);
      }
    }
  }

  // The next band's, from row `top` on.
  __device__ void lay_out(int top, Band& band) const {
    const int group = Warp::rank() / 4;
    if (group / 2 != top / warps % 4) return;
    const int half = top / (rows / 2);
    const auto place = [&](int (&to)[warps][columns], int r, int n, int k) -> int& {
      return to[group % 2 * down + r][Warp::index() * warp_size + 8 * n + Warp::rank() % 4 * 2 + k];
    };
#pragma unroll
    for (int i = 0; i < down * across * 2; ++i) {
      const int r = i / (across * 2), n = i / 2 % across, k = i % 2;
      place(band.sums, r, n, k) = half == 0 ? sums_[r][n][k] : sums_[r][n][2 + k];
    }
#pragma unroll 1
    for (int i = 0; has_carried_ && i < down * across * 2; ++i) {
      const int r = i / (across * 2), n = i / 2 % across, k = i % 2;
      place(band.carries, r, n, k) = carries_[half][r][n][k];
    }
  }

  // Of this thread's window in a row of the band, whose pixels add up to `sum`.
  __device__ double product(const Band& band, int line, double sum) const {
    const double offset = this->offset();
    const double carried = has_carried_ ? band.carries[line][Block::rank()] : 0;
    return std::fma(offset, sum + (totals_.sum() - offset * totals_.area()),
                    std::fma(carried, 0x1p16, static_cast<double>(band.sums[line][Block::rank()])));
  }

 private:
  // Unsigned bytes are multiplied less 128, so that one instruction serves both kinds.
  __device__ unsigned offset() const { return source_.sign_bit ^ 0x80; }

  __device__ Npp32u word_of(const Pixel (&bytes)[4]) const {
    return (bytes[0] | bytes[1] << 8 | bytes[2] << 16 | Npp32u{bytes[3]} << 24) ^
           offset() * 0x01010101U;
  }

  __device__ void stage_source(const MatchPlane<Pixel>& plane, int chunks, int lines,
                               Staged& staged) const {
    constexpr int sharers = columns / source_words;
    constexpr int group = Tuning::rows_in_flight;
    static_assert((rows + piece_rows) % (group * sharers) == 0);
    const int word = Block::rank() % source_words;
    if (Block::rank() >= sharers * source_words || 4 * word >= columns + (chunks - 1) * chunk)
      return;
#pragma unroll 1
    for (unsigned top = Block::rank() / source_words; top < rows + lines - 1U;
         top += group * sharers) {
      Pixel bytes[group][4];
#pragma unroll
      for (int i = 0; i < group * 4; ++i)
        bytes[i / 4][i % 4] = plane.row(top + i / 4 * sharers)[4 * word + i % 4];
#pragma unroll
      for (int i = 0; i < group; ++i) {
        const unsigned y = top + i * sharers;
        staged.source[y % down][y / down][word] = word_of(bytes[i]);
      }
    }
  }

  __device__ void stage_taps(const MatchPlane<Pixel>& plane, int lines, Staged& staged) const {
    constexpr int count = piece_rows / warps;
    Pixel bytes[count][4];
#pragma unroll
    for (int i = 0; i < count * 4; ++i) {
      const int y = Warp::index() + i / 4 * warps;
      const auto row = plane.row(y, y < lines);
      const unsigned x = 4 * Warp::rank() + i % 4;
      bytes[i / 4][i % 4] = row.left + x < row.width ? row[x] : offset();
    }
#pragma unroll
    for (int i = 0; i < count; ++i) {
      const Npp32u word = word_of(bytes[i]);
      const Npp32u next = __shfl_down_sync(whole_warp, word, 1);
#pragma unroll
      for (int shift = 0; shift < 4; ++shift)
        staged.taps[shift][i * columns + Block::rank()] = __funnelshift_r(word, next, 8 * shift);
    }
  }

  __device__ void add_chunk(const Staged& staged, int number, int lines) {
    const int lane = Warp::rank();
    const int word = (Warp::index() + number) * chunk / 4 + lane / 16 * 4;
    const auto source_from = [&](int base, int y) {
      return ByteRows::load(&staged.source[y % down][base + y / down + lane % 16][word]);
    };
    // The byte at which this lane's part of the last matrix's column begins.
    const int start = (number + 1) * chunk + lane % 4 * 4 - lane / 4 - 8 * (across - 1);
    const Npp32u* taps = staged.taps[start % 4] + start / 4;
    ByteRows source[down];
#pragma unroll
    for (int y = 0; y < down - 1; ++y) source[y] = source_from(0, y);
#pragma unroll 1
    for (int base = 0; base < lines / down; ++base) {
#pragma unroll
      for (int y = 0; y < down; ++y, taps += warp_size) {
        source[(y + down - 1) % down] = source_from(base, y + down - 1);
        Npp32u words[across + 2];
#pragma unroll
        for (int i = 0; i < across + 2; ++i) words[i] = taps[2 * i];
#pragma unroll
        for (int i = 0; i < down * across; ++i) {
          const int r = i / across, n = i % across;
          add_product(sums_[r][n], source[(y + r) % down],
                      {words[across - 1 - n], words[across + 1 - n]});
        }
      }
    }
  }

  __device__ void carry() {
#pragma unroll
    for (int i = 0; i < down * across * 4; ++i) {
      const int r = i / (across * 4), n = i / 4 % across, k = i % 4;
      int& carried = carries_[k / 2][r][n][k % 2];
      carried = (has_carried_ ? carried : 0) + (sums_[r][n][k] >> 16);
      sums_[r][n][k] &= 0xFFFF;
    }
    has_carried_ = true;
  }

  const MatchPlane<Pixel>& source_;
  const MatchPlane<Pixel>& pattern_;
  const TemplateTotals& totals_;
  Carries& carries_;
  bool has_carried_ = false;
  int sums_[down][across][4]{};
};

}  // namespace pixmill::cuda

// Small square windows, fully unrolled.
//
// A row is a flat run of elements in which a window's columns lie `Channels` apart. A block widens
// its tile of the source into shared memory once. Each thread then walks down one pack's width of
// it, adding every row that it reads into all the outputs that the row touches.
#pragma once

#include "cuda/pack.cuh"
#include "cuda/stencil_plain.cuh"

namespace pixmill::cuda {

template <class Square>
__global__ void __launch_bounds__(Square::threads, Square::blocks_per_multiprocessor)
    square_stencil_kernel(Square square) {
  square.run();
}

template <class Op, int Channels, int Side>
class SquareStencil {
  using Source = typename Op::Source;
  using Result = typename Op::Result;

  static constexpr int pack = sizeof(Result) < 4 ? 8 : 4;
  static constexpr int rows = Side < 7 ? 8 : 4;  // a thread
  static constexpr int warps = 32 / rows;

 public:
  static constexpr int threads = warps * warp_size;
  static constexpr int blocks_per_multiprocessor = 16 / warps;

  static void enqueue(const Stencil<Op>& job, cudaStream_t stream) {
    const SquareStencil square(job);
    launch(square_stencil_kernel<SquareStencil>, {square.tiles_.count, threads}, stream, square);
  }

  __device__ void run() const {
    __shared__ Tile<Npp32u> tile;
    const Place place = locate();
    Fetched fetched[fetches];
    fetch(place, fetched);
    if (job_.layout.keeps_alpha()) prefetch_destination(place);
    job_.op.with_sum_type(Warp{}, [&]<class Sum>(Sum) {
      if constexpr (sizeof(Sum) == 4) {
        auto& widened = reinterpret_cast<Tile<Sum>&>(tile);
        stage(place, fetched, widened);
        if (place.first_pack > 0 || place.end_pack < packs) stage_loose(place, widened);
        compute(place, widened);
      } else {
        compute_plainly<Sum>(job_, place.left, place.top, width, height);
      }
    });
  }

 private:
  static constexpr int width = warp_size * pack;
  static constexpr int height = warps * rows;
  static constexpr int halo = (Side - 1) * Channels;
  static constexpr int halo_packs = divide_up(halo, pack);
  static constexpr int packs = warp_size + halo_packs;
  static constexpr int tile_rows = height + Side - 1;
  static constexpr int row_fetches = divide_up(tile_rows, warps);
  static constexpr int fetches = row_fetches + divide_up(tile_rows * halo_packs, threads);

  // A pack's quads lie apart, so that a warp reads neighbouring quads and meets no bank twice.
  template <class Sum>
  using Tile = Pack<Sum, 4>[tile_rows][pack / 4][packs];
  using Fetched = Straddle<Source, pack>;
  using Results = Pack<Result, pack>;

  // A tile's corner, and those of its packs that can be fetched without leaving the footprint.
  struct Place {
    int left, top;
    int first_pack, end_pack;
    int last_row;
  };

  struct Slot {
    int row, pack;
  };

  explicit SquareStencil(const Stencil<Op>& job)
      : job_(job),
        lead_(static_cast<int>(address_of(job.destination.data) / sizeof(Result) % pack)),
        margin_(job.footprint.at(-lead_, 0).rows_aligned_to(Fetched::Whole::bytes) ? 0 : pack),
        tiles_(Index{job.row_elements()} + lead_, job.size.height, width, height) {}

  __device__ Place locate() const {
    const int left = tiles_.column(blockIdx.x) * width - lead_;
    const int top = tiles_.row(blockIdx.x) * height;
    const int first = divide_up(greater(0, margin_ - left), pack);
    const int end = clamped((job_.row_elements() - left + halo - margin_) / pack, first, packs);
    return {left, top, first, end, lesser(job_.size.height - top, height) + Side - 2};
  }

  // What this thread's fetch `i` brings: first its own column, then a share of the halo.
  __device__ static Slot slot(int i) {
    if (i < row_fetches) return {i * warps + Warp::index(), Warp::rank()};
    const unsigned index = (i - row_fetches) * threads + Block::rank();
    return {static_cast<int>(index / halo_packs), warp_size + static_cast<int>(index % halo_packs)};
  }

  __device__ static bool is_fetched(const Place& place, Slot at) {
    return at.row <= place.last_row && at.pack >= place.first_pack && at.pack < place.end_pack;
  }

  __device__ void fetch(const Place& place, Fetched (&fetched)[fetches]) const {
    const View<const Source> source = job_.footprint.at(place.left, place.top);
#pragma unroll
    for (int i = 0; i < fetches; ++i) {
      const Slot at = slot(i);
      if (is_fetched(place, at)) fetched[i] = Fetched(source.row(at.row) + at.pack * pack);
    }
  }

  template <class Sum>
  __device__ static void stage(const Place& place, const Fetched (&fetched)[fetches],
                               Tile<Sum>& tile) {
#pragma unroll
    for (int i = 0; i < fetches; ++i) {
      const Slot at = slot(i);
      if (!is_fetched(place, at)) continue;
      const auto values = fetched[i].get();
#pragma unroll
      for (int quad = 0; quad < pack / 4; ++quad) {
        Pack<Sum, 4> widened;
#pragma unroll
        for (int k = 0; k < 4; ++k) widened.set(k, widen<Sum>(values[4 * quad + k]));
        tile[at.row][quad][at.pack] = widened;
      }
    }
  }

  // Half a warp takes the footprint's elements left of the fetched packs, and half those right.
  template <class Sum>
  __device__ void stage_loose(const Place& place, Tile<Sum>& tile) const {
    const int offset = Warp::rank() - warp_size / 2;
    const int column = (offset < 0 ? place.first_pack : place.end_pack) * pack + offset;
    const int x = place.left + column;
    if (column < 0 || column >= packs * pack || x < 0 || x - halo >= job_.row_elements()) return;
    const View<const Source> source = job_.footprint.at(x, place.top);
    Source values[row_fetches];
#pragma unroll
    for (int i = 0; i < row_fetches; ++i)
      values[i] = *source.row(lesser(slot(i).row, place.last_row));
#pragma unroll
    for (int i = 0; i < row_fetches; ++i) {
      if (slot(i).row > place.last_row) break;
      auto& quad = tile[slot(i).row][column % pack / 4][column / pack];
      reinterpret_cast<Sum*>(&quad)[column % 4] = widen<Sum>(values[i]);
    }
  }

  template <class Sum>
  __device__ void compute(const Place& place, const Tile<Sum>& tile) const {
    Sum weights[Side * Side];
#pragma unroll
    for (int i = 0; i < Side * Side; ++i) weights[i] = job_.op.template weight<Sum>(i);
    __syncthreads();

    Sum sums[rows][pack]{};
    Results results[rows]{};
#pragma unroll
    for (int y = 0; y < rows + Side - 1; ++y) {
      Pack<Sum, 4> quads[divide_up(pack + halo, 4)];
#pragma unroll
      for (int q = 0; q < divide_up(pack + halo, 4); ++q) {
        quads[q] = tile[Warp::index() * rows + y][q % (pack / 4)][Warp::rank() + q / (pack / 4)];
      }
#pragma unroll
      for (int r = greater(0, y - Side + 1); r <= lesser(y, rows - 1); ++r) {
#pragma unroll
        for (int j = 0; j < Side; ++j) {
#pragma unroll
          for (int k = 0; k < pack; ++k) {
            const int x = k + j * Channels;
            sums[r][k] = Op::add(sums[r][k], quads[x / 4][x % 4], weights[(y - r) * Side + j]);
          }
        }
      }
      if (const int r = y - Side + 1; r >= 0) {
#pragma unroll
        for (int k = 0; k < pack; ++k) results[r].set(k, job_.op.finish(sums[r][k]));
      }
    }
    store(place, results);
  }

  // Merging with the destination's alpha would otherwise wait for memory at the very end.
  __device__ void prefetch_destination(const Place& place) const {
    const int x = clamped(place.left + Warp::rank() * pack, 0, job_.row_elements() - 1);
#pragma unroll
    for (int r = 0; r < rows && Channels == 4; ++r) {
      const int y = place.top + lesser(Warp::index() * rows + r, job_.size.height - 1 - place.top);
      asm volatile("prefetch.global.L2 [%0];" ::"l"(job_.destination.row(y) + x));
    }
  }

  __device__ void store(const Place& place, Results (&results)[rows]) const {
    const int x = place.left + Warp::rank() * pack;
    const int rows_left = job_.size.height - place.top - Warp::index() * rows;
    const View<Result> out = job_.destination.at(x, place.top).at(0, Warp::index() * rows);
    const bool keeps_alpha = Channels == 4 && job_.layout.keeps_alpha();
    if (x >= 0 && x <= job_.row_elements() - pack && out.step % Results::bytes == 0) {
      if (keeps_alpha) {
#pragma unroll
        for (int r = 0; r < rows; ++r) {
          if (r < rows_left) results[r].keep_alpha(Results::load(out.row(r)), x);
        }
      }
#pragma unroll
      for (int r = 0; r < rows; ++r) {
        if (r < rows_left) results[r].store(out.row(r));
      }
      return;
    }
#pragma unroll
    for (int k = 0; k < pack; ++k) {
      if (x + k < 0 || x + k >= job_.row_elements() || (keeps_alpha && (x + k) % 4 == 3)) continue;
#pragma unroll
      for (int r = 0; r < rows; ++r) {
        if (r < rows_left) out.row(r)[k] = results[r][k];
      }
    }
  }

  Stencil<Op> job_;
  int lead_;    // Tiles start this many elements early, which aligns the destination's packs.
  int margin_;  // A straddling fetch needs this many elements on each side.
  Tiles tiles_;
};

}  // namespace pixmill::cuda

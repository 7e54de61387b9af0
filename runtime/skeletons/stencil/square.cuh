// Squares of 5 and 7, fully unrolled. A smaller window runs as a square with zero weights.
//
// A row is a flat run of elements in which a window's columns lie `Channels` apart. A block widens
// its tile of the source into shared memory once. Each thread then walks down one pack's width of
// it, adding every row that it reads into all the outputs that the row touches.
#pragma once

#include "gpu/head_start.cuh"
#include "gpu/pack_rows.cuh"
#include "skeletons/stencil/plain.cuh"

namespace pixmill::cuda {

template <class Square>
__global__ void PIXMILL_BOUNDS(Square::threads, Square::blocks_per_multiprocessor)
    square_stencil_kernel(const __grid_constant__ HeadStart head,
                          const __grid_constant__ Square square) {
  prefetch(head);
  wait_for_turn();
  square.run();
}

template <class Op, int Channels, int Side>
class SquareStencil {
  using Source = typename Op::Source;
  using Result = typename Op::Result;

  using Tuning = SquareTuning<Result, Side>;
  static constexpr int pack = Tuning::pack;
  static constexpr int rows = Tuning::rows;
  static constexpr int passes = Tuning::passes;
  static constexpr int warps = Tuning::warps;

 public:
  static constexpr int threads = warps * warp_size;
  static constexpr int blocks_per_multiprocessor = Tuning::blocks;

  // False unless the job suits this kernel.
  static bool enqueue(const Stencil<Op>& job, cudaStream_t stream) {
    const auto [columns, lines] = job.window();
    // Zero times a float pixel may be NaN.
    const bool fits =
        std::integral<Source> ? greater(columns, lines) <= Side : columns == Side && lines == Side;
    // Narrower rows may hold no pack that can be fetched.
    const Span image = job.source.border.columns;
    const bool is_narrow = (Index{image.end} - image.begin) * Channels < 4 * pack;
    if (!fits || job.layout.channels != Channels || is_narrow) return false;
    const SquareStencil square(job);
    launch_early(square_stencil_kernel<SquareStencil>, {square.tiles_.count, threads}, stream,
                 {job.source, job.destination, job.size}, square);
    return true;
  }

  __device__ void run() const {
    __shared__ Tile<Npp32u> tile;
    const Place place = locate();
    Fetched fetched[fetches];
    fetch(place, fetched);
    if constexpr (Channels == 4) {
      const int top = lesser(Warp::index() * rows * passes, job_.size.height - 1 - place.top);
      out_.template prefetch_alpha<rows * passes>(place.left + Warp::rank() * pack,
                                                  place.top + top);
    }
    job_.op.with_sum_type(Warp{}, [&]<class Sum>(Sum) {
      if constexpr (is_unrolled<Op, Sum>) {
        auto& widened = reinterpret_cast<Tile<Sum>&>(tile);
        __shared__ Weights<Sum> weights;
        stage_weights(reinterpret_cast<Sum*>(weights));
        stage(fetched, widened);
        if (place.first_pack > 0 || place.end_pack < packs || folds_rows(place)) {
          stage_loose(place, widened);
        }
        compute(place, widened, weights);
      } else {
        compute_plainly<Sum, Block>(job_, place.left, place.top, width, height);
      }
    });
  }

 private:
  static constexpr int width = warp_size * pack;
  static constexpr int height = warps * rows * passes;
  static constexpr int halo = (Side - 1) * Channels;
  static constexpr int halo_packs = divide_up(halo, pack);
  static constexpr int packs = warp_size + halo_packs;
  static constexpr int tile_rows = height + Side - 1;
  static constexpr int weight_quads = divide_up(Side * Side, 4);
  static constexpr int row_fetches = divide_up(tile_rows, warps);
  static constexpr int fetches = row_fetches + divide_up(tile_rows * halo_packs, threads);

  // A pack's quads lie apart, so that a warp reads neighbouring quads and meets no bank twice.
  template <class Sum>
  using Tile = Pack<Sum, 4>[tile_rows][pack / 4][packs];
  template <class Sum>
  using Weights = Pack<Sum, 4>[weight_quads];
  using Fetched = Straddle<Source, pack>;
  using Results = Pack<Result, pack>;

  // A tile's corner, and those of its packs that can be fetched without leaving the image.
  struct Place {
    int left, top;
    int first_pack, end_pack;
    int first_row, last_row;
  };

  struct Slot {
    int row, pack;
  };

  explicit SquareStencil(const Stencil<Op>& job)
      : job_(job),
        out_(job.destination, job.size, job.layout),
        margin_(job.source.view.at(-out_.lead(), 0).rows_aligned_to(Fetched::Whole::bytes) ? 0
                                                                                           : pack),
        tiles_(Index{job.row_elements()} + out_.lead(), job.size.height, width, height) {}

  // The last tile of a row may begin after the last pack that can be fetched: end_pack <= 0.
  __device__ Place locate() const {
    const auto [type, columns, lines] = job_.source.border;
    const int left = tiles_.column(blockIdx.x) * width - out_.lead();
    const int top = tiles_.row(blockIdx.x) * height;
    const int first = divide_up(greater(0, columns.begin * Channels + margin_ - left), pack);
    const int end = (columns.end * Channels - left - margin_) >> (pack == 8 ? 3 : 2);
    return {left, top, first, lesser(end, packs), lines.begin - top, lines.end - 1 - top};
  }

  // Otherwise fetch() has the right rows.
  __device__ bool folds_rows(const Place& place) const {
    const Border& border = job_.source.border;
    return border.type != NPP_BORDER_REPLICATE && !border.rows.holds(place.top, tile_rows);
  }

  // What this thread's fetch `i` brings: first its own column, then a share of the halo.
  __device__ static Slot slot(int i) {
    if (i < row_fetches) return {i * warps + Warp::index(), Warp::rank()};
    const unsigned index = (i - row_fetches) * threads + Block::rank();
    return {static_cast<int>(index / halo_packs), warp_size + static_cast<int>(index % halo_packs)};
  }

  // A slot outside the image takes the nearest pack inside, which keeps this free of branches.
  __device__ void fetch(const Place& place, Fetched (&fetched)[fetches]) const {
    const View<const Source> source = job_.source.view.at(place.left, place.top);
#pragma unroll
    for (int i = 0; i < fetches; ++i) {
      const int x = clamped(slot(i).pack, place.first_pack, place.end_pack - 1) * pack;
      fetched[i] = Fetched(
          pinned(source.at(x, 0)).row(clamped(slot(i).row, place.first_row, place.last_row)));
    }
  }

  template <class Sum>
  __device__ void stage_weights(Sum* weights) const {
    if (const int i = Block::rank(); i < Side * Side) {
      const auto [columns, lines] = job_.window();
      const bool inside = i % Side < columns && i / Side < lines;
      weights[i] = inside ? job_.op.template weight<Sum>(i / Side * columns + i % Side) : 0;
    }
  }

  template <class Sum>
  __device__ static void stage(const Fetched (&fetched)[fetches], Tile<Sum>& tile) {
#pragma unroll
    for (int i = 0; i < fetches; ++i) {
      const Slot at = slot(i);
      if ((i == row_fetches - 1 || i == fetches - 1) && at.row >= tile_rows) continue;
      const auto values = fetched[i].get();
#pragma unroll
      for (int quad = 0; quad < pack / 4; ++quad) {
        tile[at.row][quad][at.pack] =
            Pack<Sum, 4>::of([&](int k) { return values.template widened<Sum>(4 * quad + k); });
      }
    }
  }

  // The columns left and right of the fetched packs, one a lane; or all of them.
  template <class Sum>
  __device__ void stage_loose(const Place& place, Tile<Sum>& tile) const {
    __syncthreads();
    const int first = place.first_pack * pack;
    const int fetched = folds_rows(place) ? 0 : greater(place.end_pack * pack - first, 0);
    const int end = lesser(packs * pack, job_.source_elements() - place.left);
    const int own_row = job_.source.border.row(place.top + Warp::rank() * warps + Warp::index());
#pragma unroll 1
    for (int done = 0; done < greater(first, end - fetched); done += warp_size) {
      const int column = done + Warp::rank() + (done + Warp::rank() < first ? 0 : fetched);
      Source values[row_fetches];
      fetch_column(job_.source, place.left + column, own_row, values);
#pragma unroll
      for (int i = 0; i < row_fetches; ++i) {
        if (column >= packs * pack || (i == row_fetches - 1 && slot(i).row >= tile_rows)) break;
        auto& quad = tile[slot(i).row][column % pack / 4][column / pack];
        reinterpret_cast<Sum*>(&quad)[column % 4] = widen<Sum>(values[i]);
      }
    }
  }

  template <class Sum>
  __device__ void compute(const Place& place, const Tile<Sum>& tile,
                          const Weights<Sum>& shared_weights) const {
    __syncthreads();
    Weights<Sum> weights;
#pragma unroll
    for (int q = 0; q < weight_quads; ++q) weights[q] = shared_weights[q];

#pragma unroll 1
    for (int pass = 0; pass < passes; ++pass) {
      const int top = (pass * warps + Warp::index()) * rows;
      if (top >= job_.size.height - place.top) return;
      Results results[rows];
      compute_rows(tile, top, weights, results);
      out_.store(place.left + Warp::rank() * pack, place.top + top, results);
    }
  }

  template <class Sum>
  __device__ void compute_rows(const Tile<Sum>& tile, int top, const Weights<Sum>& weights,
                               Results (&results)[rows]) const {
    Sum sums[rows][pack]{};
#pragma unroll
    for (int y = 0; y < rows + Side - 1; ++y) {
      Pack<Sum, 4> quads[divide_up(pack + halo, 4)];
#pragma unroll
      for (int q = 0; q < divide_up(pack + halo, 4); ++q) {
        quads[q] = tile[top + y][q % (pack / 4)][Warp::rank() + q / (pack / 4)];
      }
#pragma unroll
      for (int r = greater(0, y - Side + 1); r <= lesser(y, rows - 1); ++r) {
#pragma unroll
        for (int j = 0; j < Side; ++j) {
#pragma unroll
          for (int k = 0; k < pack; ++k) {
            const int x = k + j * Channels;
            const int w = (y - r) * Side + j;
            sums[r][k] = multiply_add(quads[x / 4][x % 4], weights[w / 4][w % 4], sums[r][k]);
          }
        }
      }
      if (const int r = y - Side + 1; r >= 0) {
        results[r] = Results::truncated([&](int k) { return job_.op.level(sums[r][k]); });
      }
    }
  }

  Stencil<Op> job_;
  PackColumns<Result, pack> out_;
  int margin_;  // A straddling fetch needs this many elements on each side.
  Tiles tiles_;
};

}  // namespace pixmill::cuda

// Small square windows, fully unrolled. A smaller window runs as a square with zero weights.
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
  wait_for_stream();
  square.run();
}

template <class Op, int Channels, int Side>
class SquareStencil {
  using Source = typename Op::Source;
  using Result = typename Op::Result;

  static constexpr int pack = sizeof(Result) < 4 ? 8 : 4;
  // A thread computes `rows` rows in each pass. On an H100, eight rows of eight in one pass run
  // 7x7 up to a quarter slower than four do, though they need fewer instructions a pixel.
  static constexpr int rows = pack == 4 ? 8 : Side == 7 ? 4 : 3;
  static constexpr int passes = pack == 4 || Side == 7 ? 1 : 2;
  static constexpr int warps = 4;

 public:
  static constexpr int threads = warps * warp_size;
  static constexpr int blocks_per_multiprocessor = pack == 4 ? 4 : 5;  // as registers allow

  // False unless the job suits this kernel.
  static bool enqueue(const Stencil<Op>& job, cudaStream_t stream) {
    const auto [columns, lines] = job.op.window();
    // Zero times a float pixel may be NaN.
    const bool fits =
        std::integral<Source> ? greater(columns, lines) <= Side : columns == Side && lines == Side;
    // Narrower rows may hold no pack that can be fetched.
    if (!fits || job.layout.channels != Channels || job.row_elements() < 4 * pack) return false;
    const SquareStencil square(job);
    launch_early(square_stencil_kernel<SquareStencil>, {square.tiles_.count, threads}, stream,
                 square);
    return true;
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
        __shared__ Weights<Sum> weights;
        stage_weights(reinterpret_cast<Sum*>(weights));
        stage(fetched, widened);
        if (place.first_pack > 0 || place.end_pack < packs) stage_loose(place, widened);
        compute(place, widened, weights);
      } else {
        compute_plainly<Sum>(job_, place.left, place.top, width, height);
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

  // Of the footprint, right of element `x`.
  __device__ int elements_from(int x) const {
    return job_.row_elements() - x + (job_.op.window().width - 1) * Channels;
  }

  // The last tile of a row may begin after the last pack that can be fetched: end_pack <= 0.
  __device__ Place locate() const {
    const int left = tiles_.column(blockIdx.x) * width - lead_;
    const int top = tiles_.row(blockIdx.x) * height;
    const int first = divide_up(greater(0, margin_ - left), pack);
    const int end = lesser((elements_from(left) - margin_ + pack) / pack - 1, packs);
    return {left, top, first, end,
            lesser(job_.size.height - top, height) + job_.op.window().height - 2};
  }

  // What this thread's fetch `i` brings: first its own column, then a share of the halo.
  __device__ static Slot slot(int i) {
    if (i < row_fetches) return {i * warps + Warp::index(), Warp::rank()};
    const unsigned index = (i - row_fetches) * threads + Block::rank();
    return {static_cast<int>(index / halo_packs), warp_size + static_cast<int>(index % halo_packs)};
  }

  // A slot outside the footprint takes the nearest pack inside, which keeps this free of branches.
  __device__ void fetch(const Place& place, Fetched (&fetched)[fetches]) const {
    const View<const Source> source = job_.footprint.at(place.left, place.top);
#pragma unroll
    for (int i = 0; i < fetches; ++i) {
      const int x = clamped(slot(i).pack, place.first_pack, place.end_pack - 1) * pack;
      fetched[i] = Fetched(pinned(source.at(x, 0)).row(lesser(slot(i).row, place.last_row)));
    }
  }

  template <class Sum>
  __device__ void stage_weights(Sum* weights) const {
    if (const int i = Block::rank(); i < Side * Side) {
      const auto [columns, lines] = job_.op.window();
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

  // Half a warp takes the footprint's elements left of the fetched packs, and half those right.
  template <class Sum>
  __device__ void stage_loose(const Place& place, Tile<Sum>& tile) const {
    __syncthreads();
    const int offset = Warp::rank() - warp_size / 2;
    const int column = (offset < 0 ? place.first_pack : place.end_pack) * pack + offset;
    const int x = place.left + column;
    if (column < 0 || column >= packs * pack || x < 0 || elements_from(x) <= 0) return;
    const View<const Source> source = pinned(job_.footprint.at(x, place.top));
    Source values[row_fetches];
#pragma unroll
    for (int i = 0; i < row_fetches; ++i)
      values[i] = *source.row(lesser(slot(i).row, place.last_row));
#pragma unroll
    for (int i = 0; i < row_fetches; ++i) {
      if (i == row_fetches - 1 && slot(i).row >= tile_rows) break;
      auto& quad = tile[slot(i).row][column % pack / 4][column / pack];
      reinterpret_cast<Sum*>(&quad)[column % 4] = widen<Sum>(values[i]);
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
      store(place, top, results);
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
            sums[r][k] = Op::add(sums[r][k], quads[x / 4][x % 4], weights[w / 4][w % 4]);
          }
        }
      }
      if (const int r = y - Side + 1; r >= 0) {
        results[r] = Results::of([&](int k) { return job_.op.finish(sums[r][k]); });
      }
    }
  }

  // Merging with the destination's alpha would otherwise wait for memory at the very end.
  __device__ void prefetch_destination(const Place& place) const {
    const int x = clamped(place.left + Warp::rank() * pack, 0, job_.row_elements() - 1);
#pragma unroll
    for (int r = 0; r < height && Channels == 4; r += warps) {
      const int y = place.top + lesser(Warp::index() + r, job_.size.height - 1 - place.top);
      prefetch(job_.destination.row(y) + x);
    }
  }

  __device__ void store(const Place& place, int top, Results (&results)[rows]) const {
    const int x = place.left + Warp::rank() * pack;
    const int rows_left = job_.size.height - place.top - top;
    const View<Result> out = pinned(job_.destination.at(x, place.top + top));
    const bool keeps_alpha = Channels == 4 && job_.layout.keeps_alpha();
    if (x >= 0 && x <= job_.row_elements() - pack && out.step % Results::bytes == 0) {
      if (keeps_alpha) {
        Results old[rows];
#pragma unroll
        for (int r = 0; r < rows; ++r) old[r] = Results::load(out.row(lesser(r, rows_left - 1)));
#pragma unroll
        for (int r = 0; r < rows; ++r) results[r].keep_alpha(old[r], x);
      }
#pragma unroll
      for (int r = 0; r < rows; ++r) {
        if (r < rows_left) results[r].store(out.row(r));
      }
      return;
    }
    store_loose(out, x, lesser(rows, rows_left), results, keeps_alpha);
  }

  // A rolled loop, since unrolled it would be a third of the kernel's compile time.
  __device__ void store_loose(View<Result> out, int x, int count, Results (&results)[rows],
                              bool keeps_alpha) const {
#pragma unroll 1
    for (int r = 0; r < count; ++r) {
#pragma unroll
      for (int k = 0; k < pack; ++k) {
        const bool inside = x + k >= 0 && x + k < job_.row_elements();
        if (inside && !(keeps_alpha && (x + k & 3) == 3)) out.row(r)[k] = results[0][k];
      }
#pragma unroll
      for (int next = 1; next < rows; ++next) results[next - 1] = results[next];
    }
  }

  Stencil<Op> job_;
  int lead_;    // Tiles start this many elements early, which aligns the destination's packs.
  int margin_;  // A straddling fetch needs this many elements on each side.
  Tiles tiles_;
};

}  // namespace pixmill::cuda

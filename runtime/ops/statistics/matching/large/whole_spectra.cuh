// Products through transforms across and then down, so that their cost hardly grows with the
// template. Each step is a kernel, and they hand each other spectra in scratch (spectra_plan.hpp).
#pragma once

#include "gpu/pack.cuh"
#include "gpu/row_fourier.cuh"
#include "ops/statistics/matching/large/plane.cuh"
#include "ops/statistics/matching/large/tuning.cuh"

namespace pixmill::cuda {

// Of one channel.
struct WholeSpectra {
  static constexpr int bins = RowFourier::bins;
  static constexpr int lanes = RowFourier::lanes;
  static constexpr int row_group = SpectraPlan::row_group;
  static_assert(bins == SpectraPlan::bins && sizeof(Phasor) == SpectraPlan::bin_bytes);

  // A plain correlation of floats is scored only if these say that it may need it.
  struct Flags {
    unsigned largest[2];  // the bits of the source's and the template's largest magnitudes
    unsigned has_doubt;   // A product may be a black window's rounding error, or a spoilt one's.
  };

  // One more bin keeps the same bin of neighbouring rows in different banks.
  struct StaggeredRow : RowFourier::Row {
    Phasor spare;
  };

  LargeMatch match;
  SpectraPlan plan;
  Flags* flags;
  Phasor* source;
  Phasor* pattern;
  Phasor* pieces;
  double* products;

  explicit WholeSpectra(const LargeMatch& one_channel)
      : match(one_channel), plan(match.source_size, match.pattern_size) {
    std::byte* start = match.scratch + -address_of(match.scratch) % SpectraPlan::alignment;
    flags = reinterpret_cast<Flags*>(start);
    source = reinterpret_cast<Phasor*>(start + plan.source_spectra);
    pattern = reinterpret_cast<Phasor*>(start + plan.pattern_spectra());
    pieces = reinterpret_cast<Phasor*>(start + plan.piece_spectra());
    products = reinterpret_cast<double*>(start + plan.products());
  }

  PIXMILL_SHARED bool is_plain() const { return match.measure == Likeness::correlation; }
  // Of rows, in all strips.
  PIXMILL_SHARED Index groups(int rows) const {
    return Index{plan.strips} * divide_up(rows, row_group);
  }
  __device__ Phasor* column(int strip, int bin) const {
    return source + (Index{strip} * bins + bin) * plan.rows;
  }
};

__device__ inline const RowFourier& filled_fourier() {
  __shared__ RowFourier fourier;
  fourier.fill();
  Block::sync();
  return fourier;
}

// Half a warp takes a row of a strip or of the template, and the block then stores them by bin.
template <class T>
__global__ void PIXMILL_BOUNDS(SpectraTuning::row_threads, SpectraTuning::row_blocks)
    transform_rows_kernel(const __grid_constant__ WholeSpectra job) {
  constexpr int lanes = WholeSpectra::lanes, group = WholeSpectra::row_group;
  __shared__ WholeSpectra::StaggeredRow rows[group];
  const RowFourier& fourier = filled_fourier();
  wait_for_stream();
  const LargeMatch& match = job.match;
  const int own = Block::rank() / lanes;
  const int of_pattern = job.plan.pattern_rows / group;
#pragma unroll 1
  for (Index item = Index{blockIdx.x} - of_pattern; item < job.groups(job.plan.rows);
       item += gridDim.x) {
    const bool is_pattern = item < 0;
    const auto strip = static_cast<int>(is_pattern ? 0 : item % job.plan.strips);
    const int top = group * static_cast<int>(is_pattern ? ~item : item / job.plan.strips);
    const MatchPlane<T> plane(match, is_pattern ? match.pattern : match.source,
                              is_pattern ? match.pattern_size : match.source_size);
    const auto row = plane.from(strip * job.plan.strip_width, 0).row(top + own);
    T pixels[2 * lanes];
#pragma unroll
    for (int i = 0; i < 2 * lanes; ++i) pixels[i] = row[i * lanes + RowFourier::lane()];
    if constexpr (std::floating_point<T>) {
      unsigned largest = 0;
#pragma unroll
      for (T& pixel : pixels) {
        largest = greater(largest, __float_as_uint(pixel) & ~(1U << 31));
        if (!is_transformable(pixel)) pixel = 0;
      }
      unsigned* known = &job.flags->largest[is_pattern];
      if (job.is_plain() && largest > __ldcg(known)) atomicMax(known, largest);
    }
    Phasor values[lanes];
#pragma unroll
    for (int i = 0; i < lanes; ++i) values[i] = {1.0 * pixels[i], 1.0 * pixels[lanes + i]};
    Block::sync();
    fourier.forward(values, rows[own]);
    Block::sync();
    const int length = is_pattern ? job.plan.pattern_rows : job.plan.rows;
    const int y = Block::rank() % group;
    Phasor* first = (is_pattern ? job.pattern : job.column(strip, 0)) + top + y;
#pragma unroll
    for (int i = 0; i < lanes; ++i) {
      const int bin = i * lanes + Block::rank() / group;
      first[Index{bin} * length] = rows[y][bin];
    }
  }
}

// The transform of a column's values from `top` on, with zeros from `end` on.
__device__ __forceinline__ void transform_column(const RowFourier& fourier, const Phasor* column,
                                                 int top, int end, RowFourier::Row& room,
                                                 Phasor (&values)[RowFourier::lanes]) {
#pragma unroll
  for (int i = 0; i < RowFourier::lanes; ++i) {
    const int y = top + i * RowFourier::lanes + RowFourier::lane();
    values[i] = y < end ? column[y] : Phasor{};
  }
  __syncwarp();
  fourier.forward_in_registers(values, room);
}

// Half a warp takes a bin of a piece of the template.
static __global__ void __launch_bounds__(SpectraTuning::column_threads)
    transform_pieces_kernel(const __grid_constant__ WholeSpectra job) {
  constexpr int lanes = WholeSpectra::lanes, bins = WholeSpectra::bins;
  __shared__ RowFourier::Row rooms[SpectraTuning::column_threads / lanes];
  const RowFourier& fourier = filled_fourier();
  wait_for_stream();
  const Index own = (Index{blockIdx.x} * Block::size() + Block::rank()) / lanes;
  const int top = static_cast<int>(own / bins) * job.plan.piece_height;
  Phasor values[lanes];
  transform_column(fourier, job.pattern + own % bins * job.plan.pattern_rows, top,
                   lesser(top + job.plan.piece_height, job.plan.pattern_rows),
                   rooms[Block::rank() / lanes], values);
#pragma unroll
  for (int i = 0; i < lanes; ++i)
    job.pieces[own * bins + i * lanes + RowFourier::lane()] = values[i].conjugate();
}

// Half a warp walks down a bin of a strip, and puts its correlation where it has read.
static __global__ void PIXMILL_BOUNDS(SpectraTuning::column_threads, SpectraTuning::column_blocks)
    correlate_columns_kernel(const __grid_constant__ WholeSpectra job) {
  constexpr int lanes = WholeSpectra::lanes, bins = WholeSpectra::bins;
  __shared__ RowFourier::Row rooms[SpectraTuning::column_threads / lanes];
  const RowFourier& fourier = filled_fourier();
  wait_for_stream();
  RowFourier::Row& room = rooms[Block::rank() / lanes];
  const SpectraPlan& plan = job.plan;
  const Index own = (Index{blockIdx.x} * Block::size() + Block::rank()) / lanes;
  Phasor* column = job.source + own * plan.rows;
  const int hop = bins + 1 - plan.piece_height;
#pragma unroll 1
  for (int top = 0; top < plan.results.height; top += hop) {
    Phasor sums[lanes]{};
#pragma unroll 1
    for (int piece = 0; piece < plan.pieces; ++piece) {
      const int first = top + piece * plan.piece_height;
      for (int y = first + bins + 8 * RowFourier::lane(); y < lesser(first + bins + hop, plan.rows);
           y += 8 * lanes)
        prefetch(column + y);
      Phasor values[lanes];
      transform_column(fourier, column, first, plan.rows, room, values);
      const Phasor* taps = job.pieces + (Index{piece} * bins + own % bins) * bins;
#pragma unroll
      for (int i = 0; i < lanes; ++i)
        sums[i].add_product(values[i], taps[i * lanes + RowFourier::lane()]);
    }
    __syncwarp();
    fourier.backward_in_registers(sums, room);
#pragma unroll
    for (int i = 0; i < lanes; ++i) {
      const int y = i * lanes + RowFourier::lane();
      if (y < hop && top + y < plan.rows) column[top + y] = sums[i];
    }
  }
}

// The reverse of transform_rows_kernel. A plain correlation goes straight to the destination.
static __global__ void PIXMILL_BOUNDS(SpectraTuning::row_threads, SpectraTuning::row_blocks)
    restore_rows_kernel(const __grid_constant__ WholeSpectra job) {
  constexpr int lanes = WholeSpectra::lanes, bins = WholeSpectra::bins;
  constexpr int group = WholeSpectra::row_group;
  __shared__ WholeSpectra::StaggeredRow rows[group];
  const RowFourier& fourier = filled_fourier();
  wait_for_stream();
  const LargeMatch& match = job.match;
  const auto [width, height] = job.plan.results;
  const bool is_whole = match.depth != LargeMatch::Depth::real;
  const float largest[] = {__uint_as_float(job.flags->largest[0]),
                           __uint_as_float(job.flags->largest[1])};
  const bool is_spoilt = !is_transformable(largest[0]) || !is_transformable(largest[1]);
  const double noise = is_spoilt ? INFINITY : 0x1p-32 * match.area() * largest[0] * largest[1];
  bool has_doubt = false;
#pragma unroll 1
  for (Index item = blockIdx.x; item < job.groups(height); item += gridDim.x) {
    const auto strip = static_cast<int>(item % job.plan.strips);
    const int top = group * static_cast<int>(item / job.plan.strips);
    const Phasor* first = job.column(strip, Block::rank() / group) + top + Block::rank() % group;
    Phasor values[lanes];
#pragma unroll
    for (int i = 0; i < lanes; ++i) values[i] = first[Index{i} * lanes * job.plan.rows];
    Block::sync();
#pragma unroll
    for (int i = 0; i < lanes; ++i)
      rows[Block::rank() % group][i * lanes + Block::rank() / group] = values[i];
    Block::sync();
    RowFourier::Row& own = rows[Block::rank() / lanes];
#pragma unroll
    for (int i = 0; i < lanes; ++i) values[i] = own.square[RowFourier::lane()][i];
    fourier.backward_in_registers(values, own);

    const int y = top + Block::rank() / lanes;
    const int left = strip * job.plan.strip_width;
    const int count = y < height ? lesser(job.plan.strip_width, width - left) : 0;
    float* results = match.destination.as<float>().row(y) + Index{left} * match.layout.channels;
    double* products = job.products + Index{y} * width + left;
#pragma unroll
    for (int i = 0; i < 2 * lanes; ++i) {
      const int x = i * lanes + RowFourier::lane();
      if (x >= count) break;
      double product = i < lanes ? values[i % lanes].real : values[i % lanes].imaginary;
      product *= 1.0 / (bins * bins);
      if (is_whole) product = std::rint(product) + 0.0;  // never -0
      has_doubt |= std::fabs(product) <= noise;
      if (job.is_plain()) {
        results[x * match.layout.channels] = static_cast<float>(product);
      } else {
        products[x] = product;
      }
    }
  }
  if (has_doubt) job.flags->has_doubt = 1;
}

template <class T>
void enqueue_products(const WholeSpectra& job, cudaStream_t stream) {
  using Tuning = SpectraTuning;
  const auto over_rows = [](Index groups) -> Grid {
    const Index places = Index{gpu::current().multiprocessors} * Tuning::row_blocks;
    return {static_cast<unsigned>(lesser(groups, places)), Tuning::row_threads};
  };
  const auto over_bins = [](unsigned count) -> Grid {
    return {count * (WholeSpectra::bins * WholeSpectra::lanes / Tuning::column_threads),
            Tuning::column_threads};
  };
  if (std::floating_point<T> && job.is_plain())
    gpu::check(cudaMemsetAsync(job.flags, 0, sizeof *job.flags, stream), "clearing scratch");
  const SpectraPlan& plan = job.plan;
  launch_early(transform_rows_kernel<T>,
               over_rows(job.groups(plan.rows) + plan.pattern_rows / plan.row_group), stream, job);
  launch_early(transform_pieces_kernel, over_bins(plan.pieces), stream, job);
  launch_early(correlate_columns_kernel, over_bins(plan.strips), stream, job);
  launch_early(restore_rows_kernel, over_rows(job.groups(plan.results.height)), stream, job);
}

// Those products, for LargeMatchTiles to score.
template <class T>
class StoredProducts {
  static constexpr int band_rows = LargeMatchTuning::warps;

 public:
  using Pixel = T;
  static constexpr int rows = SpectraTuning::scored_rows;
  static constexpr int blocks = 2;

  struct Staged {};
  struct Carries {};
  // Where they lie.
  struct Tables {
    const WholeSpectra* job;
  };
  using Band = double[band_rows][LargeMatchTuning::columns];

  __device__ StoredProducts(const MatchPlane<T>& source, const MatchPlane<T>& /*pattern*/,
                            const TemplateTotals& /*totals*/, const Tables& tables,
                            Carries& /*none*/)
      : job_(*tables.job), x_(source.left + Block::rank()), top_(source.top) {}

  __device__ static void compute(int /*width*/, Staged& /*none*/) {}

  __device__ void lay_out(int top, Band& band) const {
    const auto [width, height] = job_.plan.results;
    if (x_ >= width) return;
    const View<float> results = job_.match.destination.as<float>();
#pragma unroll
    for (int line = 0; line < band_rows; ++line) {
      const int y = lesser(top_ + top + line, height - 1);
      band[line][Block::rank()] = job_.is_plain()
                                      ? results.row(y)[Index{x_} * job_.match.layout.channels]
                                      : job_.products[Index{y} * width + x_];
    }
  }

  __device__ static double product(const Band& band, int line, double /*sum*/) {
    return band[line][Block::rank()];
  }

 private:
  const WholeSpectra& job_;
  int x_, top_;
};

}  // namespace pixmill::cuda

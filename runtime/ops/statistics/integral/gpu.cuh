// Two kernels and no scratch. The first sums each column down to the start of every band of rows,
// and parks those sums in the band's own first row of the table. The second gives each band to a
// block, which picks its sums up, sweeps across and writes every entry once.
#pragma once

#include "gpu/launch.cuh"
#include "gpu/pack.cuh"
#include "ops/statistics/integral/job.hpp"

namespace pixmill {
namespace cuda {

inline constexpr int band_rows = 8;
inline constexpr int column_warps = 32;
inline constexpr int band_warps = 8;
inline constexpr int band_columns = 4;  // a thread

template <class Area>
__device__ auto* parked_sums(const ScanTable<Area>& table, int band) {
  using Cell = std::conditional_t<sizeof(typename Area::Result) == 4, Npp32u, Npp64u>;
  return reinterpret_cast<Cell*>(table.view.row(band * band_rows + 1));
}

// A lane has a column, and a warp a share of the bands.
template <class Area>
__device__ void park_column_sums(View<const Npp8u> source, NppiSize size,
                                 const ScanTable<Area>& table) {
  using Cell = std::remove_pointer_t<decltype(parked_sums(table, 0))>;
  __shared__ Cell shares[column_warps][warp_size];
  const int x = static_cast<int>(blockIdx.x) * warp_size + Warp::rank();
  const View<const Npp8u> column = source.at(lesser(x, size.width - 1), 0);
  const auto band_sum = [&](int band) {
    Npp32u sum = 0;
#pragma unroll
    for (int r = 0; r < band_rows; ++r) sum += Area::term(__ldg(column.row(band * band_rows + r)));
    return sum;
  };
  const int bands = divide_up(size.height, band_rows) - 1;  // No band needs the last one's sum.
  const int share = divide_up(bands, column_warps);
  const int begin = Warp::index() * share;
  const int end = lesser(begin + share, bands);

  Cell sum = 0;
#pragma unroll 3
  for (int band = begin; band < end; ++band) sum += band_sum(band);
  shares[Warp::index()][Warp::rank()] = sum;
  __syncthreads();
  sum = 0;
  for (int warp = 0; warp < Warp::index(); ++warp) sum += shares[warp][Warp::rank()];
#pragma unroll 3
  for (int band = begin; band < end; ++band) {
    sum += band_sum(band);
    if (x < size.width) parked_sums(table, band + 1)[x] = sum;
  }
}

template <class Area>
__device__ void store_entries(const ScanTable<Area>& table, int x, int y, int table_width,
                              const typename Area::Sum (&sums)[band_columns]) {
  using Result = typename Area::Result;
  using Entries = Pack<Result, band_columns>;
  Entries entries;
#pragma unroll
  for (int i = 0; i < band_columns; ++i) entries.set(i, table.area.finish(sums[i]));
  Result* out = table.view.row(y) + x;
  if (x + band_columns <= table_width && address_of(out) % alignof(Entries) == 0) {
    entries.store(out);
    return;
  }
#pragma unroll
  for (int i = 0; i < band_columns; ++i) {
    if (x + i < table_width) out[i] = entries[i];
  }
}

// Line 0 is the parked sums, and line r + 1 the band's row r. Each line is summed across, and the
// lines are then summed downward.
template <class Area>
__device__ void scan_band(View<const Npp8u> source, NppiSize size, const ScanTable<Area>& table) {
  using Sum = typename Area::Sum;
  constexpr int lines = band_rows + 1;
  __shared__ Sum warp_sums[lines][band_warps];
  const int band = static_cast<int>(blockIdx.x);
  const int top = band * band_rows;
  const int rows = size.height - top;
  Sum swept = 0;  // In lane l: the sum of line l over the earlier sweeps.

  for (int start = 0; start <= size.width; start += band_warps * warp_size * band_columns) {
    const int x = start + Block::rank() * band_columns;
    Sum parked[band_columns];
    Npp32u terms[band_rows][band_columns];
#pragma unroll
    for (int i = 0; i < band_columns; ++i) {
      const bool inside = x + i < size.width;
      parked[i] = inside && band > 0 ? parked_sums(table, band)[x + i] : 0;
#pragma unroll
      for (int r = 0; r < band_rows; ++r) {
        terms[r][i] = Area::term(inside && r < rows ? source.row(top + r)[x + i] : 0);
      }
    }

    Sum before[lines];  // this thread, in its warp
    const auto scan_line = [&](int line, auto values) {
      const auto own = values[0] + values[1] + values[2] + values[3];
      const auto through = Warp::inclusive_sum(own);
      before[line] = through - own;
      if (Warp::rank() == warp_size - 1) warp_sums[line][Warp::index()] = through;
    };
    scan_line(0, parked);
#pragma unroll
    for (int r = 0; r < band_rows; ++r) scan_line(r + 1, terms[r]);
    __syncthreads();
    Sum before_warp = 0;
#pragma unroll
    for (int warp = 0; warp < band_warps; ++warp) {
      if (warp == Warp::index()) before_warp = swept;
      swept += warp_sums[lesser(Warp::rank(), lines - 1)][warp];
    }
    __syncthreads();

    Sum sums[band_columns]{};
    const auto add_line = [&](int line, auto values) {
      Sum across = before[line] + __shfl_sync(whole_warp, before_warp, line);
#pragma unroll
      for (int i = 0; i < band_columns; ++i) sums[i] += across, across += values[i];
    };
    add_line(0, parked);
    if (band == 0) store_entries(table, x, 0, size.width + 1, sums);
#pragma unroll
    for (int r = 0; r < band_rows; ++r) {
      add_line(r + 1, terms[r]);
      if (r < rows) store_entries(table, x, top + r + 1, size.width + 1, sums);
    }
  }
}

template <class Op>
__global__ void __launch_bounds__(column_warps* warp_size)
    scan_columns_kernel(IntegralJob<Op> job) {
  job.with_table(blockIdx.y,
                 [&](const auto& table) { park_column_sums(job.source, job.size, table); });
}

template <class Op>
__global__ void PIXMILL_BOUNDS(band_warps* warp_size, 3) scan_bands_kernel(IntegralJob<Op> job) {
  job.with_table(blockIdx.y, [&](const auto& table) { scan_band(job.source, job.size, table); });
}

}  // namespace cuda

template <class Op>
void enqueue(const IntegralJob<Op>& job, cudaStream_t stream) {
  using namespace cuda;
  const dim3 columns(divide_up(job.size.width, warp_size), job.tables);
  const dim3 bands(divide_up(job.size.height, band_rows), job.tables);
  if (bands.x > 1)
    launch(scan_columns_kernel<Op>, {columns, column_warps * warp_size}, stream, job);
  launch(scan_bands_kernel<Op>, {bands, band_warps * warp_size}, stream, job);
}

}  // namespace pixmill

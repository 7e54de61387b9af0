#pragma once

#include "gpu/launch.cuh"
#include "skeletons/passes/components.cuh"
#include "skeletons/passes/job.hpp"
#include "skeletons/passes/sums.cuh"
#include "skeletons/passes/tuning.cuh"

namespace pixmill {
namespace cuda {

template <class Frames>
__global__ void __launch_bounds__(pass_threads)
    pixel_pass_kernel(Frames frames, int first_frame, Tiles tiles) {
  wait_for_stream();
  const auto& pass = frames.frame(first_frame + blockIdx.y);
  const auto [x, top, rows] = column_part(tiles, pass.size, pass_rows);
  if (rows <= 0 || passes::is_idle(pass)) return;
  if constexpr (passes::ReadsFirst<decltype(pass)>) {
    // No store stands between the loads, so they are all in flight together.
    decltype(pass.read(0, 0)) values[pass_rows];
#pragma unroll
    for (int row = 0; row < pass_rows; ++row)
      values[row] = pass.read(x, top + lesser(row, rows - 1));
#pragma unroll
    for (int row = 0; row < pass_rows; ++row) {
      if (row < rows) pass(x, top + row, values[row]);
    }
  } else {
#pragma unroll 1
    for (int row = 0; row < rows; ++row) pass(x, top + row);
  }
}

template <class Frames>
__global__ void __launch_bounds__(pass_threads) item_pass_kernel(Frames frames, int first_frame) {
  wait_for_stream();
  const auto& pass = frames.frame(first_frame + blockIdx.y);
  const Index i = Index{blockIdx.x} * pass_threads + threadIdx.x;
  if (i < pass.count() && !passes::is_idle(pass)) pass(i);
}

class PassQueue {
 public:
  explicit PassQueue(cudaStream_t stream) : stream_(stream) {}

  template <class Pass>
  void pixels(const Pass& pass) const {
    const auto frames = passes::as_batch(pass);
    const Tiles tiles = column_tiles(frames.largest().size, pass_rows);
    launch_frames(pixel_pass_kernel<decltype(passes::as_batch(pass))>, tiles.count, pass_threads,
                  frames, tiles);
  }

  template <class Pass>
  void each(const Pass& pass) const {
    const auto frames = passes::as_batch(pass);
    const auto blocks = divide_up<Index>(frames.largest().count(), pass_threads);
    launch_frames(item_pass_kernel<decltype(passes::as_batch(pass))>, blocks, pass_threads, frames);
  }

  template <class Graph>
  void components(const Graph& given) const {
    const auto graphs = passes::as_batch(given);
    const auto largest = graphs.largest();
    using One = std::remove_const_t<decltype(largest)>;
    const Tiles tiles(largest.forest.size.width, largest.forest.size.height, warp_size,
                      component_rows);
    launch_frames(tile_components_kernel<decltype(passes::as_batch(given))>,
                  divide_up<Index>(tiles.count, component_warps), component_warps * warp_size,
                  graphs, tiles);
    each(passes::over<JoinSeams<One>>(graphs));
    each(passes::over<ShortenSeams<One>>(graphs));
  }

  template <class Pass>
  void scan(const Pass& pass) const {
    using Frames = decltype(passes::as_batch(pass));
    const Frames frames = passes::as_batch(pass);
    static_assert(passes::Scan<decltype(frames.largest())>);
    const int chunks = frames.largest().chunk_count();
    launch_frames(chunk_totals_kernel<Frames>, chunks, pass_threads, frames);
    launch_frames(chunk_scan_kernel<Frames>, chunks, pass_threads, frames);
  }

  template <class Pass>
  void tally(const Pass& pass) const {
    const Tiles tiles = column_tiles(pass.size, tally_rows);
    launch_early(tally_kernel<Pass>, {tiles.count, pass_threads}, stream_, pass, tiles);
  }

  template <class Pass>
  void totals(const Pass& pass) const {
    const auto groups = static_cast<unsigned>(pass.count());
    if (groups > 0)
      launch_early(totals_kernel<Pass>, {groups, passes::lanes_in_total}, stream_, pass);
  }

  // To or from the host. It waits for the stream.
  template <class T>
  void copy(T* to, const T* from, Index count) const {
    gpu::check(cudaMemcpyAsync(to, from, count * sizeof(T), cudaMemcpyDefault, stream_), "copying");
    gpu::synchronize(stream_);
  }

  // A job with kernels of its own.
  template <class Job>
  void operator()(const Job& job) const {
    enqueue(job, stream_);
  }

 private:
  template <class Kernel, class Frames, class... Rest>
  void launch_frames(Kernel kernel, Index blocks, unsigned threads, const Frames& frames,
                     const Rest&... rest) const {
    constexpr int most_in_grid = 65535;
    for (Index first = 0; blocks > 0 && first < frames.frame_count(); first += most_in_grid) {
      const dim3 grid(blocks, lesser<Index>(frames.frame_count() - first, most_in_grid));
      launch_early(kernel, {grid, threads}, stream_, frames, static_cast<int>(first), rest...);
    }
  }

  cudaStream_t stream_;
};

}  // namespace cuda

template <class Op>
void enqueue(const Passes<Op>& job, cudaStream_t stream) {
  job.op.run(cuda::PassQueue(stream));
}

}  // namespace pixmill

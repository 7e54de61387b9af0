// A thread holds its patch of the mosaic and two pixels all round in registers.
#pragma once

#include "gpu/head_start.cuh"
#include "ops/colour/demosaic/job.hpp"
#include "skeletons/pixels/patch.cuh"

namespace pixmill {
namespace cuda {

template <class T, int Width>
class MosaicWindow {
 public:
  __device__ MosaicWindow(const Mosaic<T>& mosaic, const Place& place) {
    const Index x = Index{mosaic.origin.x} + place.x;
    const bool inside = x >= 2 * lead && x + Width + 2 * lead <= mosaic.size.width;
    const int top = mosaic.origin.y + place.y - reach;
    if (inside && top >= 0 && top <= mosaic.size.height - rows &&
        (address_of(mosaic.image.data + x) | mosaic.image.step) % 4 == 0) {
      const auto words = pinned(mosaic.image.at(x - lead, top)).template as<const Npp32u>();
#pragma unroll
      for (int r = 0; r < rows; ++r) {
        for (int i = 0; i < bytes / 4; ++i) rows_[r].word[i] = words.row(r)[i];
      }
    } else if (inside) {
#pragma unroll
      for (int r = 0; r < rows; ++r)
        rows_[r] = load_shifted<bytes>(mosaic.row(place.y + r - reach) + x - lead);
    } else if (place.x < static_cast<unsigned>(place.size.width)) {
#pragma unroll
      for (int i = -reach; i < Width + reach; ++i) {
        const Index column = mosaic.column(Index{place.x} + i);
#pragma unroll
        for (int r = 0; r < rows; ++r)
          rows_[r].set(lead + i, mosaic.row(place.y + r - reach)[column]);
      }
    }
  }

  __device__ T operator()(int x, int y) const { return rows_[reach + y].template get<T>(lead + x); }

 private:
  static constexpr int reach = 2;
  static constexpr int rows = patch_rows + 2 * reach;
  // The reach in whole words.
  static constexpr int lead = greater<int>(reach, 4 / sizeof(T));
  static constexpr int bytes = (Width + 2 * lead) * sizeof(T);

  Run rows_[rows]{};
};

template <bool StartsGreen, int Width, class Job>
__global__ void __launch_bounds__(run_threads)
    demosaic_kernel(const __grid_constant__ HeadStart head, Job job) {
  using T = typename Job::T;
  prefetch(head);
  wait_for_turn();
  const unsigned left = PatchGrid<Width>::x(blockIdx.x);
  const unsigned top = PatchGrid<Width>::y();
  if (PatchGrid<Width>::misses(left, top, job.size)) return;
  const Place place{left, static_cast<int>(top), job.size, job.size};
  const MosaicWindow<T, Width> window(job.mosaic, place);
  Patch<typename Job::To, Width> out;
#pragma unroll
  for (int i = 0; i < patch_rows * Width; ++i) {
    const int x = i / patch_rows;
    const int y = i % patch_rows;
    const auto rgb = job.mosaic.rgb(job.op, StartsGreen == ((x + y) % 2 == 0), y == 1,
                                    [&](int dx, int dy) { return window(x + dx, y + dy); });
    for_constants<Job::To::format.channels>(
        [&](auto c) { out.template set<c>(x, y, c < 3 ? rgb[c % 3] : job.alpha); });
  }
  out.store({job.destination}, place);
}

}  // namespace cuda

template <class Op, class To>
void enqueue(const DemosaicJob<Op, To>& job, cudaStream_t stream) {
  using namespace cuda;
  using Job = DemosaicJob<Op, To>;
  constexpr int width =
      greater<int>(2, (To::format.channels == 3 ? 8 : 4) / sizeof(typename Job::T));
  launch_early(job.mosaic.starts_green ? demosaic_kernel<true, width, Job>
                                       : demosaic_kernel<false, width, Job>,
               PatchGrid<width>::of(job.size), stream,
               Traffic()
                   .reads(job.mosaic.image.at(job.mosaic.origin.x, job.mosaic.origin.y),
                          job.size.width, job.size.height)
                   .writes(job.destination),
               job);
}

}  // namespace pixmill
